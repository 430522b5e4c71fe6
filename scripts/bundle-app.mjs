import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** Bundles an edition with all of its dependencies, and writes their licences beside it. */
export async function bundleApp(options) {
  const { metafile } = await build({
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    platform: "node",
    format: "esm",
    target: "node20.19",
    conditions: ["omo-source", "module"],
    // jsonc-parser's `main` is a UMD file whose requires a bundler cannot follow.
    mainFields: ["module", "main"],
    loader: { ".md": "text" },
    banner: {
      js: 'import { createRequire as omoCreateRequire } from "node:module"; const require = omoCreateRequire(import.meta.url);',
    },
    ...options,
    alias: { "when-exit": fileURLToPath(new URL("when-exit.mjs", import.meta.url)), ...options.alias },
  });
  writeFileSync(join(options.outdir, "THIRD-PARTY-NOTICES.txt"), licenceNotices(Object.keys(metafile.inputs)));
  return metafile;
}

function licenceNotices(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8").trim());
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  return `${notices.sort().join("\n\n----\n\n")}\n`;
}
