// Builds the library in the working folder: one entry per `omo-source` export, plus any given as arguments.
import { execSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licenceNotices, WHEN_EXIT } from "./bundle-app.mjs";

const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
const exported = Object.values(exports).flatMap((entry) => entry["omo-source"] ?? []);

// Every package stays a dependency but `atomically`, which is bundled so that its `when-exit` can be replaced.
const dependencies = {
  name: "dependencies",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^[^./]/ }, ({ path, importer, kind }) => {
      if (path === "when-exit") return { path: WHEN_EXIT };
      const isBundled = kind === "entry-point" || path === "atomically" || importer.includes("node_modules");
      return isBundled ? undefined : { external: true };
    }),
};

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: [...exported, ...process.argv.slice(2)],
  outbase: "src",
  outdir: "dist",
  bundle: true,
  splitting: true,
  metafile: true,
  plugins: [dependencies],
  platform: "node",
  format: "esm",
  target: "node20.19",
  loader: { ".md": "text" },
});
const notices = licenceNotices(Object.keys(metafile.inputs));
if (notices.trim()) writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices);
execSync("tsc", { stdio: "inherit" });
