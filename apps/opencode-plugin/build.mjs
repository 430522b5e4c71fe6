import { rmSync } from "node:fs";
import { bundleApp } from "../../scripts/bundle-app.mjs";

rmSync("dist", { recursive: true, force: true });
await bundleApp({ entryPoints: ["src/plugin.ts", "src/tui.ts", "src/cli.ts"], outdir: "dist" });
