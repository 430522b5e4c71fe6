import { once } from "node:events";
import { createServer } from "node:http";
import { anchorOf, call, grep, read, scenario, shell, testHost } from "@omo/testkit/vitest";
import { expect, onTestFinished } from "vitest";

scenario("the supplied tools work, and secrets stay unread", ["standalone"], async (name) => {
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end("<h1>Guide</h1>"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const host = await testHost(name, {
    files: { "src/a.ts": "const KEY = 1;\n", ".env": "KEY=hunter2\n" },
    home: { "notes.txt": "hunter2\n" },
    config: { hashline_edit: true },
  });
  const run = await host.run({
    main: [
      grep("KEY"),
      ({ latest }) =>
        call("hashline_edit", {
          path: "src/a.ts",
          edits: [{ op: "replace", at: anchorOf(latest, "const KEY"), lines: ["const KEY = 2;"] }],
        }),
      call("glob", { pattern: "*.ts" }),
      call("webfetch", { url: `http://127.0.0.1:${server.address().port}/` }),
      call("todowrite", { todos: [{ content: "Look", status: "completed" }] }),
      read(".env"),
      grep("KEY", ".env"),
      shell("cat .env"),
      shell("cat ~/notes.txt"),
      "Done.",
    ],
  });
  expect(host.project.read("src/a.ts")).toBe("const KEY = 2;\n");
  expect([3, 4, 5].map((step) => run.sent("main", step).latest)).toEqual(["src/a.ts", "# Guide", "0 of 1 open."]);
  expect(JSON.stringify(run.sent("main", 9))).not.toContain("hunter2");
});
