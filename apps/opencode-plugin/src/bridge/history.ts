import { type Call, type PastExchange, pastCall, type Replacement, type Session, type ToolResult } from "@omo/core";
import type { Site } from "./bridge.ts";
import { hostCall } from "./calls.ts";
import { isWholeRead } from "./quotes.ts";
import { omoTool } from "./tools.ts";

export interface StoredCall {
  id: string;
  name: string;
  input: unknown;
  result: ToolResult;
  hasMedia: boolean;
  replace(replacement: Replacement): void;
}

/** A request in order: the start of a model step, a number of characters of text, or a finished call. */
export type Piece = "step" | number | StoredCall;

function callOf(site: Site, id: string, { name, input }: StoredCall, session: Session): Call {
  const tool = omoTool(site, name);
  return tool ? pastCall(tool, { id, input }, session) : hostCall(site.link.dialect, id, name, input, session.cwd);
}

/** Lets the features prune a request. `pieces` is read only when one of them does. */
export async function prune(site: Site, session: Session, pieces: Iterable<Piece>): Promise<void> {
  if (!site.harness.prune) return;
  const exchanges: PastExchange[] = [];
  const stored = new Map<string, StoredCall>();
  let steps = 0;
  let text = 0;
  for (const piece of pieces) {
    if (piece === "step") steps++;
    else if (typeof piece === "number") text += piece;
    else {
      // Some providers number their calls anew in each reply.
      const id = stored.has(piece.id) ? `${piece.id}#${exchanges.length}` : piece.id;
      const { result, hasMedia } = piece;
      const call = callOf(site, id, piece, session);
      stored.set(id, piece);
      exchanges.push({
        ...call,
        result,
        hasMedia,
        step: steps - 1,
        textBefore: text,
        whole: isWholeRead(call, result),
      });
      text = 0;
    }
  }
  for (const replacement of await site.harness.prune({ exchanges, steps, textAfter: text }, session)) {
    stored.get(replacement.id)?.replace(replacement);
  }
}
