import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { packedFiles, withPackedFile } from "./packed-files.mjs";

// As source, the tokenizer's vocabulary is almost 3 MB, and only `omo context` reads it.
const packedVocabulary = {
  name: "packed-vocabulary",
  setup(build) {
    build.onLoad({ filter: /bpeRanks[\\/]o200k_base\.js$/ }, async ({ path }) => {
      const { default: ranks } = await import(pathToFileURL(path));
      return withPackedFile("vocabulary", JSON.stringify(ranks), (bytes) => `export default JSON.parse(${bytes});`);
    });
  },
};

export const WHEN_EXIT = fileURLToPath(new URL("when-exit.mjs", import.meta.url));

export function writeFiles(files) {
  for (const { path, contents } of files) {
    mkdirSync(dirname(path), { recursive: true });
    const isScript = contents[0] === 0x23 && contents[1] === 0x21;
    writeFileSync(path, contents, { mode: isScript ? 0o755 : 0o644 });
  }
}

export const bundleApp = async (options) => writeFiles(await bundleFiles(options));

/** Bundles an edition with all of its dependencies, and adds a file with their licences. */
export async function bundleFiles(options) {
  const { metafile, outputFiles } = await build({
    write: false,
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
    plugins: [packedFiles, packedVocabulary, ...(options.plugins ?? [])],
    alias: { "when-exit": WHEN_EXIT, ...options.alias },
  });
  const folder = options.absWorkingDir ?? ".";
  const text = licenceNotices(Object.keys(metafile.inputs), folder);
  const path = resolve(folder, options.outdir, "THIRD-PARTY-NOTICES.txt");
  return [...outputFiles, { path, text, contents: Buffer.from(text) }];
}

export function licenceNotices(inputs, base = ".") {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const packagesByText = new Map();
  for (const folder of [...folders].map((each) => resolve(base, each))) {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8").trim());
    const text = texts.join("\n\n");
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  const notices = [...packagesByText].map(([text, names]) => `${names.sort().join("\n")}\n\n${text}`.trim());
  return `${notices.sort().join("\n\n----\n\n")}\n`;
}
