import { windowsProgram } from "@omo/core";
import { expect, test } from "vitest";

const FILES = [
  "git.exe",
  "node_modules\\.bin\\codex.cmd",
  "C:\\Windows\\System32\\bash.exe",
  "C:\\Program Files\\Git\\cmd\\git.exe",
  "C:\\Program Files\\Git\\bin\\bash.exe",
  "C:\\npm\\codex",
  "C:\\npm\\codex.cmd",
  "C:\\npm\\python3.12.exe",
];
const Path = '.;;node_modules\\.bin;C:\\Windows\\System32;"C:\\Program Files\\Git\\cmd";C:\\npm\\';
const find = (name, env = { Path }) => windowsProgram(name, env, (path) => FILES.includes(path));

test.each([
  ["git", "C:\\Program Files\\Git\\cmd\\git.exe"],
  ["git.exe", "C:\\Program Files\\Git\\cmd\\git.exe"],
  ["codex", "C:\\npm\\codex.cmd"],
  ["python3.12", "C:\\npm\\python3.12.exe"],
  ["bash", "C:\\Program Files\\Git\\bin\\bash.exe"],
  [".\\mine.cmd", ".\\mine.cmd"],
])("on Windows, %s is %s", (name, path) => expect(find(name)).toBe(path));

test("neither the working folder nor WSL stands in for a missing program", () => {
  const env = { PATH: ".;C:\\Windows\\System32" };
  expect([find("git", env), find("bash", env)]).toEqual([
    "C:\\Windows\\not on the PATH\\git",
    "C:\\Windows\\not on the PATH\\bash",
  ]);
});
