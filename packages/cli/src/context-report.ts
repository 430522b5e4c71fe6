import { type Agent, GATEWAY, type Session } from "@omo/core";
import type { ConfiguredHarness } from "@omo/harness";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import type { Context, PromptPiece } from "./command.ts";
import { inspectHarness } from "./inspect.ts";
import { formatTable } from "./table.ts";

export interface ContextReport {
  agent: string;
  tokenizer: "o200k";
  total: number;
  /** `setting` takes a piece out or changes it. */
  pieces: (Pick<PromptPiece, "kind" | "name" | "setting"> & { tokens: number })[];
  /** What the request holds besides. */
  notCounted: readonly string[];
}

const KINDS: PromptPiece["kind"][] = ["prompt", "instructions", "file", "skill", "tool"];
const SKILL_LINE = /^- ([^\s(]+?)(?: \(.*?\))?: .*\n?/gm;

/** The list of skills ends their instructions, after any skill that the agent gets whole. */
function skillPieces(text: string): PromptPiece[] {
  const start = text.lastIndexOf("\n\n") + 1;
  const skills = Array.from(text.slice(start).matchAll(SKILL_LINE), ([line, name = ""]): PromptPiece => {
    return { kind: "skill", name, text: line, setting: "disabled_skills" };
  });
  const rest = text.slice(0, start) + text.slice(start).replace(SKILL_LINE, "");
  return [{ kind: "instructions", name: "skills", text: rest, setting: "disabled_skills" }, ...skills];
}

async function omoPieces(
  harness: ConfiguredHarness,
  prompt: string | undefined,
  session: Session,
): Promise<PromptPiece[]> {
  const instructions = (await harness.instructionPieces(session)).flatMap(({ name, text }): PromptPiece[] =>
    name === "skills" ? skillPieces(text) : [{ kind: "instructions", name, text }],
  );
  const tools = harness.tools
    .filter(({ name, like }) => harness.offers({ tool: name, like }, session))
    .map(({ name, description, parameters }): PromptPiece => {
      return { kind: "tool", name, description, parameters, setting: name === GATEWAY ? undefined : "disabled_tools" };
    });
  const setting = `agents.${session.agent}.prompt`;
  return [{ kind: "prompt", name: session.agent, text: prompt ?? "", setting }, ...instructions, ...tools];
}

function tokensOf(piece: PromptPiece): number {
  if (piece.kind !== "tool") return countTokens(piece.text, { disallowedSpecial: new Set() });
  const { name, description, parameters } = piece;
  const text = JSON.stringify({ type: "function", function: { name, description, parameters } });
  return tokensOf({ kind: "prompt", name, text });
}

function agentOf({ team }: ConfiguredHarness, name = team.defaultAgent): Agent {
  const agent = team.find(name);
  if (agent) return agent;
  throw new Error(`There is no agent named ${name}. Choose from: ${team.agents.map((each) => each.name).join(", ")}.`);
}

/** What an agent's first request would hold here, found without starting a session. */
export async function contextReport(context: Context, name?: string): Promise<ContextReport> {
  const harness = await inspectHarness(context);
  try {
    const agent = agentOf(harness, name);
    const session = { id: "context", agent: agent.name, cwd: context.cwd, root: harness.root, ancestors: [] };
    const host = await context.edition.firstRequest?.({ agent, session, offers: harness.offers });
    const pieces = [...(await omoPieces(harness, host?.prompt ?? agent.prompt, session)), ...(host?.pieces ?? [])]
      .map((piece) => ({ kind: piece.kind, name: piece.name, tokens: tokensOf(piece), setting: piece.setting }))
      .filter(({ tokens }) => tokens > 0)
      .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || b.tokens - a.tokens);
    const total = pieces.reduce((sum, { tokens }) => sum + tokens, 0);
    return { agent: agent.name, tokenizer: "o200k", total, pieces, notCounted: host?.notCounted ?? [] };
  } finally {
    await harness.dispose();
  }
}

export function contextTable({ agent, total, pieces, notCounted }: ContextReport): string {
  const figure = (tokens: number): string => tokens.toLocaleString("en").padStart("Tokens".length);
  const rows = pieces.map(({ tokens, kind, name, setting = "" }) => [figure(tokens), kind, name, setting]);
  return [
    `The first request of ${agent}, in o200k tokens. Other models count somewhat differently.`,
    "",
    formatTable([["Tokens", "Kind", "Name", "Setting"], ...rows, [figure(total), "in all"]]),
    ...(notCounted.length > 0 ? ["", "Not counted:", ...notCounted.map((what) => `- ${what}`)] : []),
  ].join("\n");
}
