import { createTasks, fileTaskStore, type TaskRecord } from "@omo/background-tasks";
import { gate, testFolder } from "@omo/testkit/fake";
import { expect, onTestFinished, test, vi } from "vitest";

const spec = { owner: "me", agent: "worker", description: "A job" };

test("runs any function, in order within a pool, and 0 lifts the limit", async () => {
  const tasks = createTasks({ defaultConcurrency: 1, providerConcurrency: { free: 0 } });
  const begun: string[] = [];
  const release = gate<string>();
  const start = (name: string, model?: string) =>
    tasks.start({ ...spec, model }, () => {
      begun.push(name);
      return release.opened;
    });
  const started = [
    start("1"),
    start("2"),
    start("3"),
    start("4"),
    ...[..."abcdefg"].map((name) => start(name, "Free/x")),
  ];
  await tasks.cancel(started[2]?.id ?? "");
  release.open("Done");
  await Promise.all(started.map(({ ended }) => ended));
  expect(begun.join("")).toBe("1abcdefg24");
  expect(tasks.list("me").filter(({ result }) => result === "Done")).toHaveLength(10);
});

test("a child that ignores its signal still ends, once, and frees its slot", async () => {
  const tasks = createTasks({ defaultConcurrency: 1, graceMs: 1 });
  const endings: TaskRecord[] = [];
  tasks.subscribe((task) => task.endedAt && endings.push(task));
  const [begun, late] = [gate(), gate<string>()];
  const deaf = tasks.start(spec, (run) => {
    begun.open();
    return late.opened.finally(() => run.note({ session: "late" }));
  });
  await begun.opened;
  await tasks.cancel(deaf.id);
  tasks.amend(deaf.id, { delivered: true });
  late.open("Too late");
  await tasks.start(spec, async () => "Next").ended;
  expect(endings.map(({ status }) => status)).toEqual(["cancelled", "completed"]);
  expect(tasks.get(deaf.id)).toMatchObject({ status: "cancelled", session: "late", delivered: true });
});

test.runIf(process.platform === "linux")(
  "a process id that was given to another process does not keep a task running",
  async () => {
    const store = fileTaskStore(testFolder().root);
    const done = await createTasks().start(spec, async () => "Done").ended;
    store.write({ ...done, status: "running" });
    expect(createTasks({ store }).get(done.id)?.status).toBe("running");
    store.write({ ...done, status: "running", process: { pid: process.pid, started: "1" } });
    expect(createTasks({ store }).get(done.id)?.status).toBe("interrupted");
  },
);

test("a child that ignores its signal holds up an exit for a second at most", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const tasks = createTasks();
  const { id } = tasks.start(spec, () => gate<string>().opened);
  const cancelled = tasks.start(spec, () => gate<string>().opened);
  await vi.advanceTimersByTimeAsync(1);
  void tasks.cancel(cancelled.id);
  void tasks.close();
  await vi.advanceTimersByTimeAsync(1000);
  expect([id, cancelled.id].map((each) => tasks.get(each)?.status)).toEqual(["interrupted", "cancelled"]);
});
