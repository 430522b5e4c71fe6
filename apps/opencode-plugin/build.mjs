import { rmSync } from "node:fs";
import { bundleApp } from "../../scripts/bundle-app.mjs";

rmSync("dist", { recursive: true, force: true });
await bundleApp({
  entryPoints: ["src/plugin.ts", "src/v1/server.ts", "src/v2/setup.ts", "src/tui.ts", "src/cli.ts"],
  entryNames: "[name]",
  outdir: "dist",
});
