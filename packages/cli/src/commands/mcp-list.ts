import { describeProblem, printable } from "@omo/config";
import type { Command } from "../command.ts";
import { inspectHarness } from "../inspect.ts";
import { formatList } from "../table.ts";

export const command: Command = {
  options: {
    json: { type: "boolean", description: "Print JSON" },
    skills: { type: "boolean", description: "Include the servers that come with skills" },
  },
  async run({ values }, context): Promise<undefined> {
    const harness = await inspectHarness(context);
    const registries = [harness.mcp.registry, ...(values.skills ? (await harness.skills.inspect()).registries : [])];
    await harness.dispose();
    // No address or command is shown, since either may hold a key.
    const servers = registries.flatMap(({ servers: usable, untrusted }) =>
      [...untrusted, ...usable].map((server) => ({
        name: server.name,
        transport: server.endpoint.transport,
        trusted: usable.includes(server),
        source: server.source,
      })),
    );
    const rows = servers.map(({ name, transport, trusted, source }) =>
      [name, transport, trusted ? "on" : context.spell("off until `omo trust`"), source].map(printable),
    );
    if (values.json) context.printJson(servers);
    else context.print(formatList(["NAME", "TRANSPORT", "STATE", "FROM"], rows, "There are no MCP servers."));
    for (const problem of registries.flatMap(({ problems }) => problems)) context.warn(describeProblem(problem));
  },
};
