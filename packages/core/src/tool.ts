import * as z from "zod";
import type { Action, FileChange, Question, ToolResult } from "./call.ts";
import type { Session } from "./session.ts";

/** File access that the host's sandbox governs. */
export interface Files {
  read(path: string): Promise<Uint8Array>;
  /** Atomic. Keeps the mode and links of a file that exists, and creates missing folders. */
  write(path: string, bytes: Uint8Array): Promise<void>;
  remove(path: string): Promise<void>;
}

/** What an adapter lends to one call of an omo tool. */
export interface HostAccess {
  callId: string;
  /** Fires when the user interrupts the call. Never tie background work to it. */
  signal: AbortSignal;
  /**
   * Checks the actions against the host's own rules, and rejects with the reason when they are refused.
   * With `question`, omo's rules want the user asked even where the host's would allow.
   */
  permit(actions: readonly Action[], detail: { change?: FileChange; question?: Question }): Promise<void>;
  /** Left out by a host without a sandbox. */
  files?: Files;
  /**
   * Wraps a program's arguments so that it runs inside the host's sandbox. Left out by a host without one.
   * A tool that was permitted a `shell` action, or starts any other program, must use it.
   */
  confine?(argv: readonly string[]): readonly string[];
  /** Why an MCP server, which is outside the host's sandbox, may change nothing now. Undefined when it may. */
  whyNotOutside?(): string | undefined;
  /** Before each such change. Rejects when the host wants the user asked, and they refuse. */
  permitOutside?(question: Question): Promise<void>;
  /** Runs the host's formatter on a file that a tool changed, and returns its diagnostics. */
  afterEdit?(path: string): Promise<string | undefined>;
}

export interface ToolContext extends Omit<HostAccess, "permit"> {
  session: Session;
  files: Files;
  /** Call before changing a file, or touching one that `actions` did not name. Rejects when omo's guards, the host or the user refuse. */
  permit(actions: readonly Action[], change?: FileChange): Promise<void>;
}

export interface Tool {
  name: string;
  description: string;
  /** JSON Schema of the arguments. */
  parameters: Record<string, unknown>;
  like?: string;
  /** The host's tools that are hidden from a session that gets this one. */
  replaces?: readonly string[];
  /** It changes nothing itself. */
  readOnly?: boolean;
  /** Mends arguments that models often get wrong. Runs before anyone validates them, and is repeatable. */
  repair?(input: unknown): unknown;
  /**
   * The actions known from the arguments alone, which guards see before `run`. They are permitted for the tool,
   * unless one changes a file: then `run` calls `permit` itself, with the diff.
   */
  actions?(input: unknown, session: Session): readonly Action[];
  /** A thrown error reaches the model as a failed result. */
  run(input: unknown, context: ToolContext): Promise<ToolResult>;
}

export interface ToolDefinition<Input> extends Omit<Tool, "parameters" | "actions" | "run"> {
  input: z.ZodType<Input>;
  actions?(input: NoInfer<Input>, session: Session): readonly Action[];
  run(input: Input, context: ToolContext): Promise<ToolResult>;
}

export const INVALID_ARGUMENTS = "Invalid arguments for";

/** A tool whose arguments are validated here, because not every host does it. */
export function defineTool<Input>({ input: schema, actions, run, ...tool }: ToolDefinition<Input>): Tool {
  function parse(input: unknown): Input {
    const parsed = schema.safeParse(input);
    if (!parsed.success) throw new Error(`${INVALID_ARGUMENTS} ${tool.name}:\n${z.prettifyError(parsed.error)}`);
    return parsed.data;
  }

  const { $schema: _, ...parameters } = z.toJSONSchema(schema, {
    io: "input",
    // zod bounds every integer by the safe range, which would cost tokens in each request.
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return {
    ...tool,
    parameters,
    actions: (input, session): readonly Action[] => actions?.(parse(input), session) ?? [],
    run: async (input, context): Promise<ToolResult> => run(parse(input), context),
  };
}
