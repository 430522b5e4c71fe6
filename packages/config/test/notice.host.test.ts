import { ALL_HOSTS, scenario, testHost } from "@omo/testkit/vitest";
import { expect } from "vitest";

scenario("the user sees a config problem, and the rest of an old config applies", ALL_HOSTS, async (name) => {
  const host = await testHost(name, {
    files: { ".omo/omo.jsonc": '{\n  "hashline_edt": true,\n  "lsp": { "x": { "command": ["x"] } }\n}' },
  });
  // Written after the set-up, since an installer would import it first.
  host.home.write({ ".config/opencode/oh-my-opencode.json": { agents: { OmO: { prompt_append: "Mind the gap." } } } });
  const run = await host.run({ main: ["Done."] });
  const shown = run.stdout + run.stderr;
  expect(shown).toContain(`${host.project.path(".omo/omo.jsonc")}:2: hashline_edt: Unknown key. Did you mean`);
  expect(shown).toContain("Imported ");
  expect(shown).toContain("`omo trust`");
  expect(/stands for `node .*cli\.js`/.test(shown)).toBe(name !== "standalone");
  const request = JSON.stringify(run.sent("main", 0));
  expect(request).toContain("Mind the gap.");
  expect(request).not.toContain("hashline_edt");
  expect(host.home.read(".omo/omo.jsonc")).toContain("Mind the gap.");
  expect(run.code).toBe(0);
});
