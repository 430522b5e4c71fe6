import { rmSync } from "node:fs";
import { bundleApp } from "../../scripts/bundle-app.mjs";

rmSync("dist", { recursive: true, force: true });
await bundleApp({
  outdir: "dist",
  entryNames: "[name]",
  entryPoints: ["src/cli.ts", "src/server.ts", "src/children/relay.ts", "src/sandbox/files-worker.ts"],
});
