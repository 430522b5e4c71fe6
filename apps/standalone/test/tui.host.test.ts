import { anchorOf, call, delegate, gate, read, shell, stall, testTui } from "@omo/testkit/vitest";
import { expect } from "vitest";
import { standalone } from "./standalone.ts";

/** A dialog ignores keys for a moment, so that typing ahead cannot answer it. An arrow ends that. */
async function answer(tui, choice: string) {
  await tui.shows("enter confirm");
  const lines = (await tui.shows(choice)).split("\n");
  const steps =
    lines.findLastIndex((line) => line.includes(choice)) - lines.findLastIndex((line) => line.startsWith("→"));
  tui.press("Down", "Up", ...Array(steps).fill("Down"), "Enter");
}

standalone(
  "the TUI shows tasks, diffs and dialogs, and esc stops everything",
  {
    files: { "a.txt": "alpha\nbeta\n" },
    config: { hashline_edit: true, permission: { edit: "ask", bash: { "git status*": "ask", "git commit*": "ask" } } },
  },
  async (host) => {
    const found = gate<string>();
    const replace = (at) => ({ path: "a.txt", edits: [{ op: "replace", at, lines: ["gamma"] }] });
    const model = host.model.play({
      main: [
        delegate("scout", { subagent_type: "explore", description: "Find beta", run_in_background: true }),
        "Waiting for the scout.",
        read("a.txt"),
        ({ latest }) => call("hashline_edit", replace(anchorOf(latest, "beta"))),
        shell("git status --short"),
        shell("git status"),
        shell("git commit -m x"),
        delegate("slow", { category: "quick", description: "Never ends", run_in_background: true }),
        "Edited.",
      ],
      scout: [read("a.txt"), () => found.opened],
      slow: [stall()],
    });
    const tui = testTui(host, { rows: 40 });
    await tui.shows("● sisyphus · local/scripted");
    await tui.send("Rename beta.");
    await tui.shows("Waiting for the scout.");
    await tui.shows(/running +explore +scripted +\d+s +\d+ tok +Find beta/);
    found.open("It is on line 2.");

    await tui.shows(/needs permission.*-2 beta\n \+2 gamma/s);
    expect(host.project.read("a.txt")).toBe("alpha\nbeta\n");
    await answer(tui, "Allow once");
    await tui.shows("Always covers bash: git status");
    expect(host.project.read("a.txt")).toBe("alpha\ngamma\n");
    await answer(tui, "Always allow");
    expect((await model.request("main", 6)).latest).toContain("On branch main");
    await tui.shows("Always covers bash: git commit");
    await answer(tui, "say what to do");
    await tui.shows("What should it do instead?");
    tui.type("Leave it staged");
    tui.press("Enter");
    expect((await model.request("main", 7)).latest).toContain("Leave it staged");

    const slow = await model.request("slow");
    await tui.shows("Edited.");
    tui.press("Escape");
    await tui.shows(/cancelled +quick/);
    expect(await slow.dropped).toBe(true);
    await tui.send("/tasks");
    await answer(tui, "Find beta");
    await tui.shows(/read a\.txt\n It is on line 2\./);
    expect(model.of("main")).toHaveLength(9);
  },
);

standalone("the TUI switches agent and model, and resumes with both", { models: ["big", "small"] }, async (host) => {
  const model = host.model.play({ main: ["First answer.", "Second answer."] });
  const tui = testTui(host, { columns: 200 });
  await tui.shows("● sisyphus · local/big");
  tui.press("Tab");
  await tui.shows("● hephaestus");
  await tui.send("/agent build");
  await tui.shows("● build");
  tui.press("C-l");
  await tui.shows("small");
  tui.type("small");
  await tui.shows(/→.*small/);
  tui.press("Enter");
  await tui.shows("● build · local/small");
  await tui.send("One.");
  await tui.shows("First answer.");
  tui.press("C-d");
  expect(await tui.exited()).toBe(0);

  const again = testTui(host, { args: ["--resume"] });
  await again.shows("One.");
  again.press("Enter");
  await again.shows(/First answer.*● build · local\/small/s);
  await again.send("Two.");
  const { model: used, system } = await model.request("main", 1);
  expect({ used, system }).toEqual({ used: "small", system: model.of("main")[0].system });
});

standalone("with no model the TUI says what to do, and /login takes a key", {}, async (host) => {
  delete host.env.OMO_BASE_URL;
  const baseUrl = new URL(host.model.url).origin;
  host.home.write({
    ".omo/agent/settings.json": {},
    ".omo/agent/models.json": { providers: { anthropic: { baseUrl } } },
  });
  const model = host.model.play({ main: ["Signed in and working."] });
  const tui = testTui(host);
  await tui.shows(/OMO_BASE_URL.*npm run demo.*no model: \/login/s);
  await tui.send("/login anthropic");
  await tui.shows("Sign in with an API key");
  tui.press("Down", "Enter");
  await tui.shows("Enter Anthropic API key");
  tui.type("sk-test");
  tui.press("Enter");
  await tui.shows("● sisyphus · anthropic/");
  await tui.send("Hello.");
  expect((await model.request("main")).headers["x-api-key"]).toBe("sk-test");
  await tui.shows("Signed in and working.");
  expect(host.home.read(".omo/agent/auth.json")).toContain("sk-test");
});

standalone(
  "the TUI shows todos and questions, runs commands, and esc ends a loop",
  {
    files: { ".env": "KEY=1\n" },
    config: { ralph_loop: { enabled: true }, agents: { sisyphus: { color: "#ff8800" } } },
  },
  async (host) => {
    const todos = (status) => call("todowrite", { todos: [{ content: "Pick a port", status }] });
    const model = host.model.play({
      main: [
        todos("in_progress"),
        call("question", { question: "Which port?", options: ["3000", "8080"] }),
        read(".env"),
        todos("completed"),
        "Port chosen.",
        shell("true"),
        "<promise>DONE</promise>",
        "Back to you.",
      ],
    });
    const tui = testTui(host, { args: ["--prompt", "Set it up."] });
    await tui.shows(/Todos: 0 of 1 done\n \[>\] Pick a port.*sisyphus asks\n Which port\?/s);
    expect(tui.tmux("capture-pane", "-p", "-e")).toMatch(/38;(2;255;136;0|5;208)m.{0,8}● sisyphus/);
    await answer(tui, "8080");
    expect((await model.request("main", 2)).latest).toBe("8080");
    await tui.shows("needs permission");
    tui.press("Escape");
    expect((await model.request("main", 3)).latest).toContain("The user denied");
    expect(await tui.shows("Port chosen.")).not.toContain("Todos:");

    tui.type("/ralph");
    await tui.shows("→ ralph-loop");
    tui.press("C-u");
    await tui.send('/ralph-loop "go on" --until="sleep 600"');
    expect(await tui.shows("esc stops it")).toContain('/ralph-loop "go on"');
    tui.press("Escape");
    await tui.shows((screen) => !screen.includes("esc stops it"));
    await tui.send("/cancel-ralph");
    await tui.send("Anything else?");
    expect((await model.request("main", 7)).latest).toBe("Anything else?");
  },
);

standalone(
  "a command stays as it was typed when it is queued, taken back or resumed, and a slip is not sent",
  { home: { ".omo/skills/ship/SKILL.md": "---\nname: ship\ndescription: Ships\n---\nThe long text of the skill." } },
  async (host) => {
    const model = host.model.play({ main: [stall("Busy."), "Shipped."] });
    const tui = testTui(host, { args: ["--prompt", "Start."] });
    await tui.shows("Busy.");
    await tui.send("/ship now");
    await tui.shows("Steering: /ship now");
    tui.press("Escape");
    await tui.shows(/─\n\/ship now\n─/);
    tui.press("Enter");
    await tui.shows("Shipped.");
    expect(model.of("main")[1].latest).toContain("The long text");
    await tui.send("/clear");
    await tui.shows("Try /new");
    expect(model.of("main")).toHaveLength(2);
    tui.press("C-u", "C-d");
    await tui.exited();
    expect(await testTui(host, { args: ["--continue"] }).shows("Shipped.")).toContain("/ship now");
  },
);

standalone(
  "after a jump back in the tree, what was taken back is forgotten",
  { files: { "src/a.txt": "alpha\n", "src/AGENTS.md": "Mind the gap." } },
  async (host) => {
    const todos = call("todowrite", { todos: [{ content: "Abandoned", status: "pending" }] });
    const model = host.model.play({ main: [read("src/a.txt"), todos, stall("Busy."), read("src/a.txt"), "Again."] });
    const tui = testTui(host, { args: ["--prompt", "Start."] });
    await tui.shows("Busy.");
    tui.press("Escape");
    await tui.shows("aborted");
    await tui.send("/tree");
    await tui.shows("user: Start.");
    tui.type("Start.");
    await tui.shows(/›.*user: Start\./);
    tui.press("Enter");
    await tui.shows("No summary");
    tui.press("Enter");
    await tui.shows(/─\nStart\.\n─/);
    tui.press("Enter");
    await tui.shows("Again.");
    expect(model.of("main")[4].latest).toContain("Mind the gap.");
    await tui.send("/export out.html");
    expect(await tui.shows("exported")).not.toContain("Abandoned");
    expect(host.project.read("out.html")).toContain("<html");
    expect(model.of("main")).toHaveLength(5);
  },
);
