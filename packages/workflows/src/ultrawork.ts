import { type Feature, parseCommand, proseOf, type Session } from "@omo/core";
import prompt from "./prompts/ultrawork.md";

export const ULTRAWORK = prompt.trim();

// A neighbouring letter, slash or hyphen makes it part of a name or path; so does a dot with more behind it.
const KEYWORD = /(?<![\p{L}\p{N}_./\\@$#=-])(?:ultrawork|ulw)(?![\p{L}\p{N}_/\\@(=-]|\.[\p{L}\p{N}])/iu;

export function ultraworkFeature(mayWork: (session: Session) => boolean): Feature {
  return {
    name: "keyword-detector",
    onPrompt(text, session): { note: string } | undefined {
      if (!KEYWORD.test(proseOf(text)) || parseCommand(text)?.name === "ulw-loop") return undefined;
      // A planner is told to be thorough, but not to finish the work.
      return { note: mayWork(session) ? ULTRAWORK : ULTRAWORK.slice(0, ULTRAWORK.indexOf("\n3.")) };
    },
  };
}
