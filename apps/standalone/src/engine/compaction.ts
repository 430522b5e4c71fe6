import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Binding } from "./binding.ts";

/** What omo wants kept goes into the history after pi's summary, where no model can reword it. */
export function connectCompaction(pi: ExtensionAPI, { harness, session, addNote }: Binding): void {
  let kept: string | undefined;
  pi.on("session_before_compact", async ({ reason }) => {
    kept = await harness.onCompact(reason === "manual" ? "manual" : "auto", session());
  });
  pi.on("session_compact", () => {
    if (kept) addNote(kept);
    harness.emit({ type: "compacted" }, session());
  });
}
