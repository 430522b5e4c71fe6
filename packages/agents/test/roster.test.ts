import { describe, expect, test } from "vitest";
import { parent, teamOf } from "./team.ts";

const names = (list) => list.map(({ name }) => name);
const primaries = (team) => names(team.agents.filter(({ mode }) => mode !== "subagent"));
const as = (agent) => ({ ...parent, agent });

describe("who is on the team", () => {
  test("sisyphus leads, build stays selectable and plan becomes a subagent", () => {
    const { team } = teamOf();
    expect(team.defaultAgent).toBe("sisyphus");
    expect(primaries(team)).toEqual(["sisyphus", "hephaestus", "prometheus", "atlas", "build"]);
    expect(team.categories).toHaveLength(8);
  });

  test.each([
    { sisyphus_agent: { replace_plan: false } },
    { sisyphus_agent: { planner_enabled: false } },
    { disabled_agents: ["Prometheus"] },
    { agents: { plan: { mode: "primary" } } },
  ])("plan stays selectable with %j", (settings) => {
    expect(primaries(teamOf(settings).team)).toContain("plan");
  });

  test("without orchestration build is the default and there are no categories", () => {
    const { team } = teamOf({ sisyphus_agent: { disabled: true } });
    expect(team.defaultAgent).toBe("build");
    expect(primaries(team)).toEqual(["hephaestus", "build", "plan"]);
    expect(team.categories).toEqual([]);
  });

  test("the builder is a copy of build with its own settings", () => {
    const { team } = teamOf({
      sisyphus_agent: { default_builder_enabled: true },
      agents: { "opencode-builder": { color: "#112233" } },
    });
    expect(team.find("OpenCode-Builder")).toMatchObject({ color: "#112233", prompt: team.find("build").prompt });
    expect(
      teamOf({ agents: { "opencode-builder": { color: "#112233" } } }).team.find("opencode-builder"),
    ).toBeUndefined();
  });

  test("the host's own agents keep their prompts, and its helpers are not offered for delegation", () => {
    const { team } = teamOf({ agents: { title: { model: "a/b" } } }, { agents: ["build", "plan", "general", "title"] });
    expect(team.find("build")).toMatchObject({ source: "host", prompt: undefined });
    expect(names(team.targets(parent).agents)).not.toContain("title");
  });

  test("a custom agent inherits from build, or from general as a subagent", () => {
    const rules = [{ permission: "bash", pattern: "*", effect: "ask" }];
    const agents = { Careful: { rules, source: "Careful.md" }, helper: { mode: "subagent" }, own: { prompt: "Mine." } };
    const { team } = teamOf({ agents });
    expect(team.find("careful")).toMatchObject({
      name: "Careful",
      mode: "all",
      source: "Careful.md",
      prompt: team.find("build").prompt,
      limits: { rules },
    });
    expect(team.find("helper").prompt).toBe(team.find("general").prompt);
    expect(team.find("own").prompt).toBe("Mine.");
  });

  test("tools as a list allow only those; a category's toggles beat its executor's", () => {
    const { team } = teamOf({
      agents: { audit: { onlyTools: ["read"] }, "sisyphus-junior": { tools: { bash: true, webfetch: false } } },
      categories: { writing: { tools: { bash: false } } },
    });
    expect(team.limitsOf(as("audit")).onlyTools).toEqual(["read"]);
    expect(team.limitsOf({ ...as("sisyphus-junior"), category: "writing" }).tools).toEqual({
      bash: false,
      webfetch: false,
    });
  });
});

describe("who may delegate to whom", () => {
  const { team } = teamOf();

  test.each(["explore", "librarian", "oracle", "metis", "momus", "multimodal-looker", "plan"])(
    "%s cannot",
    async (agent) => {
      expect(team.limitsOf(as(agent)).readOnly).toBe(true);
      expect(team.canDelegate(as(agent))).toBe(false);
      await expect(team.assign(as(agent), { agent: "explore" })).rejects.toThrow("not one that");
    },
  );

  test("the planner reaches only read-only agents, and the executor only searchers", async () => {
    const { agents } = team.targets(as("prometheus"));
    expect(names(agents)).toContain("metis");
    expect(agents.every(({ name }) => team.limitsOf(as(name)).readOnly)).toBe(true);
    await expect(team.assign(as("prometheus"), { category: "quick" })).rejects.toThrow("cannot delegate");
    expect(names(team.targets(as("sisyphus-junior")).agents)).toEqual(["explore", "librarian"]);
  });

  test("a wrong name is answered with the choices", async () => {
    await expect(team.assign(parent, { agent: "explorer" })).rejects.toThrow(/Agents: explore, .*Categories: .*quick/);
  });

  test("old names and any letter case work", async () => {
    const renamed = teamOf({}, {}, { currentName: (name) => (name === "plan-reviewer" ? "momus" : name) }).team;
    expect((await renamed.assign(parent, { agent: "plan-reviewer" })).agent).toBe("momus");
    expect((await renamed.assign(parent, { category: "Quick" })).category).toBe("quick");
  });
});

describe("prompts", () => {
  test.each(["metis", "momus", "atlas", "explore", "oracle", "librarian"])("none names a disabled %s", async (name) => {
    const { team } = teamOf({ agents: { [name]: { disable: true } } });
    for (const { prompt } of team.agents) expect(prompt).not.toContain(`\`${name}\``);
    await expect(team.assign(parent, { agent: name })).rejects.toThrow("is disabled");
  });

  test("none speaks of a tool that its agent lacks", () => {
    const none = () => false;
    const { team } = teamOf({}, {}, { available: { tool: none, command: none, hook: none } });
    for (const { prompt } of team.agents) expect(prompt).not.toMatch(/todo list|Delegate|shell|`metis`|<!--/);
    expect(teamOf().team.find("sisyphus").prompt).toMatch(/todo list[\s\S]*## Delegating\n/);
  });
});
