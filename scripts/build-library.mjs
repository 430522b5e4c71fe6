// Builds the library in the working folder: one entry per `omo-source` export, plus any given as arguments.
import { execSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";

const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
const exported = Object.values(exports).flatMap((entry) => entry["omo-source"] ?? []);

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: [...exported, ...process.argv.slice(2)],
  outbase: "src",
  outdir: "dist",
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20.19",
  loader: { ".md": "text" },
});
execSync("tsc", { stdio: "inherit" });
