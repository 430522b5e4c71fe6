import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { brotliCompressSync, constants, deflateSync } from "node:zlib";

/** The expression that gives a file's bytes, from a compressed copy beside the bundle. */
const packed = (path) => `require(${JSON.stringify(`unpacked:${path}`)}).default`;

/** Large parts of pi's, stored compressed. */
export const packedParts = {
  name: "packed-parts",
  setup(build) {
    build.onResolve({ filter: /^(un)?packed:/ }, ({ path }) => {
      const [, kind, file] = /^(\w+):(.*)/.exec(path);
      return { path: `${basename(file)}.br`, namespace: `part-${kind}`, pluginData: file };
    });
    build.onLoad({ filter: /./, namespace: "part-packed" }, ({ pluginData }) => ({
      contents: brotliCompressSync(readFileSync(pluginData), { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } }),
      loader: "file",
    }));
    build.onLoad({ filter: /./, namespace: "part-unpacked" }, ({ pluginData }) => ({
      contents: `import { readFileSync } from "node:fs"; import { brotliDecompressSync } from "node:zlib";
        import file from ${JSON.stringify(`packed:${pluginData}`)};
        export default brotliDecompressSync(readFileSync(new URL(file, import.meta.url)));`,
    }));

    // As source, the model catalogues are a megabyte for V8 to compile at each start.
    build.onLoad({ filter: /providers[\\/]data[\\/].*\.json$/ }, ({ path }) => {
      const text = deflateSync(JSON.stringify(JSON.parse(readFileSync(path, "utf8")))).toString("base64");
      const unpacked = `JSON.parse(inflateSync(Buffer.from("${text}", "base64")))`;
      return { contents: `import { inflateSync } from "node:zlib"; export default ${unpacked};` };
    });

    // Only the user's extensions need Babel.
    build.onLoad({ filter: /jiti[\\/]dist[\\/]babel\.cjs$/ }, ({ path }) => ({
      contents: `const loaded = {};
        require("node:vm").compileFunction(${packed(path)}.toString(), ["module", "require"])(loaded, require);
        module.exports = loaded.exports;`,
    }));

    // Only images need Photon.
    build.onLoad({ filter: /photon-node[\\/]photon_rs\.js$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      const reading = /^const path = .*\nconst bytes = .*$/m;
      if (!reading.test(source)) throw new Error("Photon no longer reads its WebAssembly this way.");
      return {
        contents: source.replace(reading, `const bytes = ${packed(join(dirname(path), "photon_rs_bg.wasm"))};`),
      };
    });
    // A bundled CommonJS module has no named exports for `import()`.
    build.onLoad({ filter: /pi-coding-agent[\\/]dist[\\/]utils[\\/]photon\.js$/ }, () => ({
      contents: 'export const loadPhoton = async () => (await import("@silvia-odwyer/photon-node")).default;',
    }));
  },
};
