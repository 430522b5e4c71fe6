import { appendFileSync } from "node:fs";
import { SessionManager } from "@earendil-works/pi-coding-agent/core/session-manager.js";
import { temporaryFolder } from "@omo/testkit";
import { expect, onTestFinished, test } from "vitest";
import { readOutline } from "../src/engine/session-outline.ts";

test("an outline finds what the engine wrote, past quoted entries and a line cut short", async () => {
  const folder = temporaryFolder({ "other.jsonl": "Not a session\n", "empty.jsonl": "" });
  onTestFinished(folder.remove);
  const history = SessionManager.create("/project", folder.root);
  const say = (role, text, timestamp) => history.appendMessage({ role, content: [{ type: "text", text }], timestamp });
  say("user", "é😀".repeat(10_000), 1);
  say("assistant", "Yes.", 2);
  const file = history.getSessionFile() as string;
  expect(await readOutline(file, () => true)).toMatchObject({ header: { cwd: "/project" }, name: undefined });

  history.appendSessionInfo("Old name");
  history.appendSessionInfo("New name");
  say("user", '\n{"type":"session_info","name":"Quoted"}\n', 3);
  appendFileSync(file, '{"type":"message","id":"cut');
  expect(await readOutline(file, (cwd) => cwd === "/project")).toMatchObject({
    name: "New name",
    firstPrompt: { message: { timestamp: 1 } },
    lastMessage: { message: { timestamp: 3 } },
  });
  expect(await readOutline(file, () => false)).toBeUndefined();
  for (const name of ["other.jsonl", "empty.jsonl"]) {
    expect(await readOutline(folder.path(name), () => true)).toBeUndefined();
  }
});
