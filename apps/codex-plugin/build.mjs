import { rmSync, writeFileSync } from "node:fs";
import { bundleApp } from "../../scripts/bundle-app.mjs";

rmSync("dist", { recursive: true, force: true });
await bundleApp({
  outdir: "dist",
  entryNames: "[name]",
  entryPoints: ["src/cli.ts", "src/server.ts", "src/children/relay.ts", "src/sandbox/files-worker.ts"],
});
// `install` copies this folder alone, and Node must still take its files for modules.
writeFileSync("dist/package.json", '{ "type": "module" }\n');
