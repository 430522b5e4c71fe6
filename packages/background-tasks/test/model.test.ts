import { setImmediate } from "node:timers/promises";
import { fileTaskStore, type TaskStatus } from "@omo/background-tasks";
import { type FakeTurn, fakeSession, testFolder } from "@omo/testkit/fake";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { idIn, rig } from "./rig.ts";

const TASKS = 10_000;
const STALE_MS = 60_000;
const POOLS = { "a/big": "model", "a/x": "provider", "a/y": "provider", "b/x": "default", "c/x": "default" } as const;
const LIMITS = { model: 1, provider: 2, default: 3 };
const MODELS = Object.keys(POOLS) as (keyof typeof POOLS)[];

/** What the product should know about one task. */
interface Expected {
  name: string;
  pool: keyof typeof LIMITS;
  /** Set for a user's background task. */
  announced?: { id: string; owner: string };
  child?: Expected;
  turn?: FakeTurn;
  working: boolean;
  status?: TaskStatus;
}

test("of 10,000 tasks with errors, cancels, stalls and restarts, none is lost or repeated, and no limit is passed", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const dice = fc.sample(fc.noBias(fc.nat(9999)), { seed: 6, numRuns: 200_000 });
  const roll = (sides: number) => (dice.pop() ?? 0) % sides;
  const pick = <Item>(items: Item[]) => items[roll(items.length)];

  const folder = testFolder().root;
  const store = fileTaskStore(folder);
  const all = new Map<string, Expected>();
  const open = new Set<Expected>();
  const heard: string[] = [];
  const faults: string[] = [];
  const working = () => [...open].filter((task) => task.working);
  const hear = (text = "") => heard.push(...Array.from(text.matchAll(/^Task (bg_\w+)/gm), ([id]) => idIn(id)));
  let users = [0, 1, 2].map((index) => fakeSession({ id: `user-${index}` }));

  function resume(task: Expected) {
    task.working = task.status === undefined;
    if (working().filter(({ pool }) => pool === task.pool).length > LIMITS[task.pool])
      faults.push(`${task.name} is over`);
  }

  function end(task: Expected | undefined, status: TaskStatus) {
    if (!task || !open.delete(task)) return;
    task.status = status;
    end(task.child, status === "interrupted" ? status : "cancelled");
  }

  function play(turn: FakeTurn) {
    const task = all.get(turn.prompt) as Expected;
    if (task.turn || task.status) faults.push(`${task.name} ran twice, or after its end`);
    task.turn = turn;
    resume(task);
    return undefined;
  }

  const boot = () =>
    rig(
      {
        folder,
        staleTimeoutMs: STALE_MS,
        modelConcurrency: { "a/big": LIMITS.model },
        providerConcurrency: { a: LIMITS.provider },
        defaultConcurrency: LIMITS.default,
      },
      { host: { play, wake: async (_session, message) => void hear(message) } },
    );
  let omo = await boot();

  function create() {
    const category = pick(MODELS) ?? "a/x";
    const task: Expected = { name: `t${all.size}`, pool: POOLS[category], working: false };
    all.set(task.name, task);
    open.add(task);
    return { task, input: { prompt: task.name, subagent_type: null, category } };
  }

  async function start() {
    const { task, input } = create();
    const session = pick(users) ?? omo.session;
    const { text } = await omo.delegate({ ...input, run_in_background: true }, { session });
    task.announced = { id: idIn(text), owner: session.id };
    hear(text);
    if (roll(2) === 0) hear(await omo.hooks.onStop({ why: "done", reply: "" }, session));
  }

  function nest(parent: Expected | undefined) {
    if (!parent?.turn || parent.turn.session.ancestors.length >= 3) return;
    const { task, input } = create();
    Object.assign(parent, { child: task, working: false });
    void omo.delegate(input, { session: parent.turn.session }).then(({ text }) => {
      if (!text.includes(`(${task.name};`)) faults.push(`${parent.name} got ${text}`);
      resume(parent);
    });
  }

  function finish(task: Expected | undefined) {
    const outcome = roll(10);
    end(task, outcome < 8 ? "completed" : "error");
    if (outcome === 8) task?.turn?.end({ why: "error", error: { message: "Broken" } });
    else task?.turn?.end(outcome === 9 ? "" : `answer of ${task.name}`);
  }

  async function cancel(task: Expected | undefined) {
    if (!task?.announced) return;
    const session = fakeSession({ id: task.announced.owner });
    if (roll(4) > 0) {
      end(task, "cancelled");
      hear((await omo.call("background_cancel", { taskId: task.announced.id }, { session })).text);
      return;
    }
    for (const each of open) if (each.announced?.owner === session.id) end(each, "cancelled");
    await omo.hooks.onStop({ why: "aborted" }, session);
    hear(await omo.hooks.onPrompt("Go on", session));
  }

  async function stall() {
    const ping = (tasks: Expected[]) => {
      for (const { turn } of tasks) if (turn) omo.hooks.emit({ type: "output" }, turn.session);
    };
    const [silent, ...lively] = working();
    ping(working());
    await vi.advanceTimersByTimeAsync(STALE_MS - 1);
    ping(lively);
    end(silent, "error");
    await vi.advanceTimersByTimeAsync(1);
  }

  async function restart() {
    const ids = [...open].flatMap(({ announced }) => announced?.id ?? []);
    const onDisk = roll(2) === 0 ? ids.flatMap((id) => store.read(id) ?? []) : [];
    for (const task of open) end(task, "interrupted");
    await omo.hooks.dispose();
    // A killed process leaves its records as they were.
    for (const record of onDisk) store.write({ ...record, process: { pid: 2 ** 30 } });
    omo = await boot();
    for (const session of users) hear(await omo.hooks.onPrompt("Hello", session));
    users = users.map(({ id }) => fakeSession({ id: roll(3) === 0 ? id : `${id}.${all.size}` }));
  }

  async function step() {
    const die = roll(1000);
    if (die < 2) await restart();
    else if (die < 30) await stall();
    else if (die < 80) await cancel(pick([...open]));
    else if (die < 200) nest(pick(working()));
    else if (die < 600 && open.size < 30) await start();
    else finish(pick(working()));
    await setImmediate();
    if (open.size > 0 && working().length === 0) faults.push(`Deadlock at ${all.size}`);
  }

  while (all.size < TASKS && faults.length === 0) await step();
  await restart();

  expect(faults).toEqual([]);
  const summary = (name: string, status?: string, result = "") => `${name} ${status} ${result.trim()}`;
  const wanted = [...all.values()].map(({ name, status }) =>
    summary(name, status, status === "completed" ? `answer of ${name}` : ""),
  );
  const found = omo.records().map(({ description, status, result }) => summary(description, status, result));
  expect(found.sort()).toEqual(wanted.sort());
  expect(heard.sort()).toEqual([...all.values()].flatMap(({ announced }) => announced?.id ?? []).sort());
  expect(new Set([...all.values()].map(({ status }) => status)).size).toBe(4);
}, 180_000);
