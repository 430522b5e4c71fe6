import { type Feature, sessionState } from "@omo/core";

/** How the hosts say that the old text is not in the file, or is there twice. A refusal is not among them. */
const MISMATCH = /could not find|failed to find|not found in|multiple matches|found \d+ (?:occurrences|matches)/i;
const HINT = "[omo] Read that part of the file again before you retry, and copy the old text from what you see.";

export function editErrorRecovery(): Feature {
  const told = sessionState(() => ({ already: false }));
  return {
    name: "edit-error-recovery",
    afterTool({ tool, result }, session): { note: string } | undefined {
      const state = told.of(session);
      if (state.already || !result.failed || !["edit", "patch"].includes(tool) || !MISMATCH.test(result.text))
        return undefined;
      state.already = true;
      return { note: HINT };
    },
    onEvent({ type }, session): void {
      if (type === "closed" || type === "compacted" || type === "rewound") told.forget(session);
    },
  };
}
