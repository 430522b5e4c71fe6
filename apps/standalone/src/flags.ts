import { statSync } from "node:fs";
import { parseArgs } from "node:util";
import type { Arguments, Option } from "@omo/cli";
import { errorMessage } from "@omo/core";

export interface SessionFlags {
  agent?: string;
  model?: string;
  directory?: string;
  sessionId?: string;
  continueLast?: boolean;
  /** Empty when none was given. */
  message: string;
}

export interface TuiFlags extends SessionFlags {
  /** Choose a session from a list. */
  resume?: boolean;
}

export const SESSION_OPTIONS: Readonly<Record<string, Option>> = {
  agent: { type: "string", value: "name", short: "a", description: "The agent that leads" },
  model: { type: "string", value: "id", short: "m", description: "Its model, as provider/model[:variant]" },
  directory: { type: "string", value: "path", short: "d", description: "The folder to work in" },
  continue: { type: "boolean", short: "c", description: "Carry on the folder's last session" },
  "session-id": { type: "string", value: "id", short: "s", description: "Carry on this session" },
  session: { type: "string", value: "id", description: "The same as --session-id" },
};

export function sessionFlags(values: Arguments["values"], message: string): SessionFlags {
  const { agent, model, directory, session, "session-id": id } = values as Record<string, string | undefined>;
  return { agent, model, directory, sessionId: id ?? session, continueLast: values.continue === true, message };
}

export function enterDirectory({ directory }: SessionFlags): void {
  if (directory === undefined) return;
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${directory} is not a folder.`);
  process.chdir(directory);
}

export function readTuiFlags(args: string[]): TuiFlags {
  try {
    const { values } = parseArgs({
      args,
      options: { ...SESSION_OPTIONS, resume: { type: "boolean", short: "r" }, prompt: { type: "string", short: "p" } },
    });
    return { ...sessionFlags(values, values.prompt ?? ""), resume: values.resume };
  } catch (cause) {
    throw new Error(`${errorMessage(cause)}\nSee \`omo --help\`.`, { cause });
  }
}
