import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { testFolder } from "@omo/testkit/fake";
import { describe, expect, test } from "vitest";
import { conversation } from "./conversation.ts";

const host = {
  editsRequests: true,
  lacks: ["todowrite"],
  models: async () => [{ id: "local/scripted", contextWindow: 200_000 }],
};

/** A sample holds what a release really wrote. It is never edited: a new format gets a new sample. */
async function opened(sample, id = "main") {
  const [home, project] = [testFolder(), testFolder()];
  const digest = createHash("sha256").update(JSON.stringify(project.root)).digest("hex").slice(0, 32);
  const stored = JSON.parse(readFileSync(new URL(`stored/${sample}.json`, import.meta.url), "utf8"), (_, value) =>
    typeof value === "string" ? value.replace("<home>", home.root).replace("<project>", project.root) : value,
  );
  project.write(stored.project);
  for (const [name, content] of Object.entries(stored.home))
    home.write({ [name.replace("<project digest>", digest)]: content });
  const run = await conversation({}, { host, after: { home, project } });
  run.session.id = id;
  run.harness.emit({ type: "opened", resumed: true }, run.session);
  return run;
}

describe.each(["version-1"])("what %s stored", (sample) => {
  test("tasks give their results and patches, and one that was running is interrupted", async () => {
    const { call, type, home } = await opened(sample);
    const output = async (id) => (await call("background_output", { task_id: id })).text;
    expect((await type("Go on.")).note).toMatch(/bg_0d6e70ec210865.*interrupted/);
    expect(await output("bg_0d6e8c6455985e")).toMatch(/Find totals.*completed[\s\S]*In cart\.js\.[\s\S]*child-1/);
    expect(await output("bg_0d6e7d63cc4786")).toContain(home.path(".omo/tasks/bg_0d6e7d63cc4786.patch"));
  });

  test("a plan goes on", async () => {
    const { stop, session } = await opened(sample, "planned");
    session.agent = "atlas";
    expect(await stop()).toContain("1 of the 2 items");
  });

  test("a loop goes on, with its promise and its check", async () => {
    const { stop, useTool } = await opened(sample, "looping");
    expect(await stop()).toMatch(/pass 3 of at most 7[\s\S]*Mend the tests/);
    await useTool();
    expect(await stop("<promise>GREEN</promise>")).toContain("`false` exited with 1");
  });

  test("todos and the user's words are still known", async () => {
    const { harness, session, call, stop } = await opened(sample);
    await call("background_output", { task_id: "bg_0d6e70ec210865" });
    expect(await harness.onCompact("auto", session)).toContain("Never push to main.");
    expect(await stop()).toContain("Write the tests");
  });

  test("a prune is not undone", async () => {
    const { harness, session } = await opened(sample, "pruned");
    const result = { text: "123456789\n".repeat(6000) };
    const exchange = { id: "0", step: 0, tool: "bash", input: { command: "a" }, actions: [], result, textBefore: 0 };
    expect(await harness.prune({ exchanges: [exchange], steps: 1, textAfter: 0 }, session)).toEqual([
      { id: "0", text: expect.stringContaining("Called again later") },
    ]);
  });

  test("thinking blocks that were refused stay out", async () => {
    const { harness, session } = await opened(sample, "refused");
    expect((await harness.beforeRequest(session)).dropThinking).toBe("earlier");
  });

  test("what was trusted still is", async () => {
    const { harness, session } = await opened(sample);
    for (const command of await harness.commands()) await command.askTrust?.();
    await harness.instructions(session);
    await harness.beforeTool({ id: "1", tool: "webfetch", input: {}, actions: [] }, session);
    expect(harness.loaded.trust.items().map(({ trusted }) => trusted)).toEqual([true, true, true, true]);
  });
});
