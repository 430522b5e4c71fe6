// Builds the plugin that the argument names.
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "./bundle-app.mjs";
import { pluginFolder, writePluginArchive } from "./bundle-plugins.mjs";

const id = process.argv[2];
const outdir = join(pluginFolder(id), "dist");
rmSync(outdir, { recursive: true, force: true });
mkdirSync(outdir);
writeFiles((await writePluginArchive(outdir))[id]);
