import {
  type Child,
  childSession,
  type Ending,
  type Host,
  type ModelChoice,
  type Session,
  type SpawnRequest,
} from "@omo/core";
import { gate } from "../gate.ts";
import { fakeAccess } from "./access.ts";

/** One turn of a child. It runs until it is ended or aborted. */
export interface FakeTurn {
  session: Session;
  prompt: string;
  model?: ModelChoice;
  signal: AbortSignal;
  /** A string is the reply of a turn that went well. */
  end(ending: Ending | string): void;
}

export interface FakeChild {
  session: Session;
  request: SpawnRequest;
  closed: boolean;
}

/** Set a method to `undefined` to take that capability away. */
export interface FakeHostOptions extends Partial<Host> {
  /** Plays each child's turn. When it returns nothing, the turn waits for its `end`. */
  play?(turn: FakeTurn): Ending | string | undefined | Promise<Ending | string | undefined>;
}

export interface FakeHost extends Host {
  notices: string[];
  wakes: { session: Session; message: string }[];
  switches: { session: Session; model?: ModelChoice }[];
  children: FakeChild[];
  /** Of all children, in the order in which they began. */
  turns: FakeTurn[];
  /** Waits for `turns[index]` to begin. */
  turn(index: number): Promise<FakeTurn>;
}

export function fakeHost({ play, ...overrides }: FakeHostOptions = {}): FakeHost {
  let turnBegan = gate();

  async function runTurn(session: Session, prompt: string, options: Parameters<Child["run"]>[1]): Promise<Ending> {
    const ended = gate<Ending>();
    const end: FakeTurn["end"] = (ending) =>
      ended.open(typeof ending === "string" ? { why: "done", reply: ending } : ending);
    const turn: FakeTurn = { session, prompt, ...options, end };
    session.model = options.model?.model ?? session.model;
    if (options.signal.aborted) end({ why: "aborted" });
    options.signal.addEventListener("abort", () => end({ why: "aborted" }));
    host.turns.push(turn);
    turnBegan.open();
    turnBegan = gate();
    const played = Promise.resolve(play?.(turn)).then((ending) => {
      if (ending !== undefined) end(ending);
      return ended.opened;
    });
    return Promise.race([ended.opened, played]);
  }

  const host: FakeHost = {
    tools: ["read", "write", "edit", "bash", "grep", "glob"],
    lacks: [],
    agents: [],
    hasPermissions: true,
    notices: [],
    wakes: [],
    switches: [],
    children: [],
    turns: [],
    notify: (message) => void host.notices.push(message),
    models: async () => [{ id: "local/scripted" }],
    lend: async (_, signal) => fakeAccess({ signal }),
    wake: async (session, message) => void host.wakes.push({ session, message }),
    switchModel: async (session, model) => void host.switches.push({ session, model }),
    async spawn(parent, request): Promise<Child> {
      const { agent, category, place, resume: id = `child-${host.children.length + 1}` } = request;
      const child: FakeChild = {
        session: childSession(parent, { id, agent, category, ...place }),
        request,
        closed: false,
      };
      host.children.push(child);
      return {
        session: child.session,
        run: (prompt, options) => runTurn(child.session, prompt, options),
        async close(): Promise<void> {
          child.closed = true;
        },
      };
    },
    async turn(index): Promise<FakeTurn> {
      return host.turns[index] ?? turnBegan.opened.then(() => host.turn(index));
    },
    ...overrides,
  };
  return host;
}
