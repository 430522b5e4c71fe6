import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { defineTool } from "@omo/core";
import * as z from "zod";

/** A feature that uses each part of the port, and writes what it is told to `~/probe.log`. */
export function wireProbe({ home, services }) {
  const { host } = services;
  const log = (kind, value) => appendFileSync(join(home, "probe.log"), `${JSON.stringify({ kind, value })}\n`);
  const command = (name, run) => ({ name, description: `The probe's ${name}`, source: "built-in", run });
  const facts = defineTool({
    name: "facts",
    description: "Facts.",
    input: z.object({}),
    async run(_, { session }) {
      const sessions = await host.archive.list(session.root);
      log("facts", {
        skills: await host.skills(),
        servers: await host.mcpServers(),
        models: await host.models(),
        plugins: host.plugins,
        attended: host.attended(session),
        sessions,
        stored: await host.archive.read(session.id),
        missing: (await host.archive.read("ses_missing")) ?? null,
      });
      return { text: "Logged." };
    },
  });
  const skill = defineTool({
    name: "skill",
    description: "The probe's skills.",
    input: z.object({ name: z.string() }),
    run: async ({ name }) => ({ text: `The skill ${name}.` }),
  });
  return [
    {
      name: "probe",
      tools: [facts, skill],
      rareTools: {
        names: [{ tool: "rare" }, { tool: "banned" }],
        load: async () => ["rare", "banned"].map((name) => ({ ...skill, name })),
      },
      shellEnv: { PROBE: "from-omo" },
      commands: () => [
        command("say", (args) => {
          log("said", args);
          return { text: `Expanded: ${args}` };
        }),
        command("once", () => ({ text: "On the other model.", model: "local/other" })),
        command("tell", () => ({ notice: "Only a notice." })),
        command("sh", async (args, session, signal) => ({
          text: `Ran: ${(await services.shell(args, session, { signal })).stdout}`,
        })),
      ],
      guardPrompt: (text) => (text.includes("hunter2") ? { deny: "That holds a password." } : undefined),
      onPrompt: (text) => (text.includes("noted") ? { note: "A note." } : undefined),
      rewriteCall: ({ input }) => (input.command === "echo old" ? { ...input, command: "echo new-$PROBE" } : undefined),
      beforeTool: ({ actions }) =>
        actions.some(({ path = "", command = "" }) => (path + command).includes("asked"))
          ? { ask: "Go ahead?" }
          : undefined,
      afterTool: ({ result }) => (result.failed ? { note: "A hint." } : undefined),
      prune(outgoing) {
        log("outgoing", outgoing);
        const stale = outgoing.exchanges.filter(
          ({ actions, step }) => actions[0]?.path?.includes("stale") && step < outgoing.steps - 1,
        );
        return stale.map(({ id }) => ({ id, text: "[pruned]", input: { pruned: true } }));
      },
      onCompact: (trigger) => ({ keep: `Kept through a ${trigger} compaction.` }),
      onEvent: (event) => ["opened", "compacted", "closed"].includes(event.type) && log("event", event),
      onModelError: (error) => log("error", error),
      onStop(ending, session) {
        log("stop", ending);
        if (ending.reply === "I give up.") host.failRun(session);
      },
      carryOn: (reply) => (reply === "Half done." ? "Go on." : undefined),
    },
  ];
}
