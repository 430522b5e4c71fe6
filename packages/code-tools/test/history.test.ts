import { expect, test } from "vitest";
import { withTools } from "./tools.ts";

const todos = [{ content: "Ship", status: "pending" }];
const MESSAGES = {
  old: [
    { role: "user", text: "Fix the Parser (v1.2)" },
    { role: "tool", tool: "todowrite", input: { todos }, text: "x".repeat(900) },
    { role: "assistant", text: "The parser is fixed." },
  ],
  kid: [{ role: "user", text: "Find the parser" }],
  now: [
    { role: "tool", tool: "use_tool", input: { name: "session_search", arguments: { query: "parser" } }, text: "" },
  ],
  far: [{ role: "user", text: "A secret parser" }],
};

async function withHistory() {
  const sessions = () =>
    Object.keys(MESSAGES).map((id, day) => {
      const time = Date.UTC(2026, 0, day + 1, 12);
      const directory = id === "far" ? "/elsewhere" : tools.project.root;
      return {
        id,
        title: `On ${id}`,
        directory,
        created: time,
        updated: time,
        parentId: id === "kid" ? "old" : undefined,
      };
    });
  const archive = {
    list: async (folder) => sessions().filter(({ directory }) => directory === folder),
    read: async (id) => MESSAGES[id] && { session: sessions().find((each) => each.id === id), messages: MESSAGES[id] },
  };
  const tools = await withTools({ host: { archive } });
  return tools;
}

test("lists by date, the latest first", async () => {
  const { text } = await withHistory();
  expect(await text("session_list", {})).toBe("now 2026-01-03T12:00Z On now\nold 2026-01-01T12:00Z On old");
  expect(await text("session_list", { to_date: "2026-01-01" })).toMatch(/^old[^\n]*$/);
  expect(await text("session_list", { from_date: "2026-01-02" })).toMatch(/^now[^\n]*$/);
  expect(await text("session_list", { from_date: "soon" })).toContain("Expected a date");
});

test("reads in pages, searches literally and sums up", async () => {
  const { text } = await withHistory();
  const page = await text("session_read", { session_id: "old", limit: 2, include_todos: true });
  expect(page).toMatch(/\[1\] user\nFix[\s\S]*400 more characters[\s\S]*offset 3[\s\S]*\[pending\] Ship/);
  expect(await text("session_read", { session_id: "old", offset: 2, limit: 1 })).toContain("x".repeat(900));
  expect(await text("session_read", { session_id: "none" })).toContain("There is no session none");
  expect((await text("session_search", { query: "parser" })).match(/^ {2}\[/gm)).toHaveLength(3);
  expect(await text("session_search", { query: "parser", limit: 1 })).toContain("Stopped at 1");
  expect(await text("session_search", { query: "Parser (v1.", case_sensitive: true })).toContain("[1] user: Fix");
  expect(await text("session_info", { session_id: "old" })).toContain(
    "Tools: todowrite 1\nTodos: pending 1\nChildren: kid",
  );
});

test("another project's history takes the right to look there", async () => {
  const { text } = await withHistory();
  const refuse = () => "Outside the project.";
  expect(await text("session_read", { session_id: "far" }, { refuse })).toBe("Outside the project.");
  expect(await text("session_list", { project_path: "/elsewhere" }, { refuse })).toBe("Outside the project.");
  expect(await text("session_list", { project_path: "/elsewhere" })).toContain("On far");
});
