import type { Feature } from "@omo/core";

/** Nothing here answers a question with yes, and `CI` is left alone, because it changes what builds do. */
export function nonInteractiveEnv(): Feature {
  return {
    name: "non-interactive-env",
    shellEnv: {
      PAGER: "cat",
      GIT_PAGER: "cat",
      GH_PAGER: "cat",
      AWS_PAGER: "",
      EDITOR: "true",
      VISUAL: "true",
      GIT_EDITOR: "true",
      GIT_TERMINAL_PROMPT: "0",
      GCM_INTERACTIVE: "never",
      GH_PROMPT_DISABLED: "1",
      PIP_NO_INPUT: "1",
      DEBIAN_FRONTEND: "noninteractive",
    },
  };
}
