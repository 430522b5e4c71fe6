import { isAscii } from "node:buffer";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants } from "node:zlib";
import { bundleFiles } from "./bundle-app.mjs";

/** Every plugin also has `cli.ts`, and `edition.ts`, through which another edition installs it. */
const ENTRIES = {
  opencode: ["plugin.ts", "v1/server.ts", "v2/setup.ts", "tui.ts"],
  codex: ["server.ts", "children/relay.ts", "sandbox/files-worker.ts"],
};

export const pluginFolder = (id) => fileURLToPath(new URL(`../apps/${id}-plugin`, import.meta.url));

/** Spares Bun transpiling a file again at every start. It then reads the file as Latin-1, so only ASCII may have it. */
function markedForBun(file) {
  if (!file.path.endsWith(".js") || file.text.startsWith("#!") || !isAscii(file.contents)) return file;
  const text = `// @bun\n${file.text}`;
  return { path: file.path, text, contents: Buffer.from(text) };
}

async function bundlePlugin(id) {
  const files = await bundleFiles({
    absWorkingDir: pluginFolder(id),
    entryPoints: [...ENTRIES[id], "cli.ts", "edition.ts"].map((entry) => `src/${entry}`),
    entryNames: "[name]",
    outdir: "dist",
  });
  return id === "opencode" ? files.map(markedForBun) : files;
}

/** A null stands for the file of that name beside the archive: every edition has the vocabulary already. */
function packageOf(id, files) {
  const texts = files.map(({ path, text }) => [`dist/${basename(path)}`, path.endsWith(".br") ? null : text]);
  const manifest = readFileSync(join(pluginFolder(id), "package.json"), "utf8");
  return { ...Object.fromEntries(texts), "dist/plugins.br": null, "package.json": manifest };
}

/**
 * Writes the archive from which `install` unpacks a plugin, and returns each plugin's files. The two share most of
 * their code, so together they compress to little more than one.
 */
export async function writePluginArchive(outdir) {
  const bundles = await Promise.all(Object.keys(ENTRIES).map(async (id) => [id, await bundlePlugin(id)]));
  const packages = Object.fromEntries(bundles.map(([id, files]) => [id, packageOf(id, files)]));
  const params = { [constants.BROTLI_PARAM_QUALITY]: 7, [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(join(outdir, "plugins.br"), brotliCompressSync(JSON.stringify(packages), { params }));
  return Object.fromEntries(bundles);
}
