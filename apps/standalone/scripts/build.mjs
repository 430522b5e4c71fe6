import { cpSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundleApp } from "../../../scripts/bundle-app.mjs";
import { writePluginArchive } from "../../../scripts/bundle-plugins.mjs";
import { deferredImports } from "./deferred.mjs";
import { packedParts } from "./packed.mjs";

const { name, version, dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const engine = realpathSync("node_modules/@earendil-works/pi-coding-agent/dist");
// pi reads its name and config folder from the nearest package.json, but passes over one that is directly in `dist`.
const root = "dist/omo";
const outdir = join(root, "dist");

rmSync("dist", { recursive: true, force: true });
await bundleApp({
  entryPoints: { omo: "src/omo.ts", "image-resize-worker": join(engine, "utils/image-resize-worker.js") },
  outdir,
  plugins: [packedParts, deferredImports],
  external: Object.keys(dependencies),
  // For the patched pi, which does not depend on it.
  alias: { "fast-glob": "fast-glob" },
  // Fixed here rather than in the environment, which the user's commands inherit and a pi of their own may have set.
  define: { PI_BUNDLED_NODE: "true", "process.env.PI_OFFLINE": '"1"', "process.env.PI_PACKAGE_DIR": "undefined" },
  logOverride: { "assign-to-define": "silent" },
});
await writePluginArchive(outdir);

const manifest = { name, version, type: "module", piConfig: { name: "omo", configDir: ".omo" } };
writeFileSync(join(root, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);

const copy = (from, to, skipped) => cpSync(from, to, { recursive: true, filter: (path) => !skipped.test(path) });
copy(join(engine, "modes/interactive/theme"), join(outdir, "modes/interactive/theme"), /\.(js|ts|map)$/);
copy(join(engine, "core/export-html"), join(outdir, "core/export-html"), /\.(ts|map)$/);
copy(realpathSync("node_modules/@earendil-works/pi-tui/native"), join(root, "native"), /(\.(h|md|sh|mjs)|[\\/]src)$/);
