import { expect, test } from "vitest";
import { compose } from "../src/index.ts";
import { composed, session } from "./composed.ts";

const echo = (name, prefix = "") => ({
  name,
  description: "",
  source: "built-in",
  run: (args) => ({ text: prefix + args }),
});

test("a command gets its arguments, and the later of two with one name wins", async () => {
  const { hooks } = await composed([{ commands: () => [echo("a")] }, { commands: () => [echo("a", "late:")] }]);
  expect(await hooks.beforePrompt(" /a one\ntwo ", session)).toEqual({ text: "late:one\ntwo" });
  expect(await hooks.commands()).toHaveLength(1);
});

test.each(["/unknown", "/a/b", "say /a", "/ab"])("%s goes out as typed", async (text) => {
  const { hooks } = await composed([{ commands: () => [echo("a")] }]);
  expect(await hooks.beforePrompt(text, session)).toBeUndefined();
});

test("a failing command and a refused prompt become failed notices", async () => {
  const broken = { ...echo("a"), run: () => Promise.reject(new Error("no plan")) };
  const guardPrompt = (text) => (text === "secret" ? { deny: "Not that." } : undefined);
  const { hooks } = await composed([{ commands: () => [broken], guardPrompt }]);
  expect(await hooks.beforePrompt("/a", session)).toEqual({ notice: "/a: no plan", failed: true });
  expect(await hooks.beforePrompt("secret", session)).toEqual({ notice: "Not that.", failed: true });
});

test("commands can be disabled, or kept to the host's own command list", async () => {
  const features = () => [{ name: "f", commands: () => [echo("a"), echo("b")] }];
  const hooks = await compose({ host: {}, features, commands: { disabled: ["b"], inPlainText: false } });
  expect((await hooks.commands()).map(({ name }) => name)).toEqual(["a"]);
  expect(await hooks.beforePrompt("/a x", session)).toBeUndefined();
  expect(await hooks.beforePrompt("/a x", session, { asCommand: true })).toEqual({ text: "x" });
});
