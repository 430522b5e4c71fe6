import { type Call, type PastExchange, pastCall, type Replacement, type Session, type ToolResult } from "@omo/core";
import type { Site } from "./bridge.ts";
import { commonName, hostCall } from "./calls.ts";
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

/** Every request holds every earlier call, so what is costly to find out is left until a feature asks. */
function exchangeOf(
  site: Site,
  session: Session,
  { name, input, result, hasMedia }: StoredCall,
  { id, step, textBefore }: Pick<PastExchange, "id" | "step" | "textBefore">,
): PastExchange {
  const { dialect } = site.link;
  const ours = omoTool(site, name);
  const tool = ours ? name : commonName(dialect, name);
  let call: Call | undefined;
  let whole: boolean | undefined;
  return {
    id,
    tool,
    like: ours?.like,
    input,
    result,
    hasMedia,
    step,
    textBefore,
    get actions(): Call["actions"] {
      call ??= ours ? pastCall(ours, { id, input }, session) : hostCall(dialect, id, name, input, session.cwd);
      return call.actions;
    },
    get whole(): boolean {
      whole ??= isWholeRead({ tool, input }, result);
      return whole;
    },
  };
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
      stored.set(id, piece);
      exchanges.push(exchangeOf(site, session, piece, { id, step: steps - 1, textBefore: text }));
      text = 0;
    }
  }
  for (const replacement of await site.harness.prune({ exchanges, steps, textAfter: text }, session)) {
    stored.get(replacement.id)?.replace(replacement);
  }
}
