import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync } from "node:zlib";
import { withPackedFile } from "../../../scripts/packed-files.mjs";

/** Large parts of pi's, stored compressed. */
export const packedParts = {
  name: "packed-parts",
  setup(build) {
    // As source, the model catalogues are a megabyte for V8 to compile at each start.
    build.onLoad({ filter: /providers[\\/]data[\\/].*\.json$/ }, ({ path }) => {
      const text = deflateSync(JSON.stringify(JSON.parse(readFileSync(path, "utf8")))).toString("base64");
      const unpacked = `JSON.parse(inflateSync(Buffer.from("${text}", "base64")))`;
      return { contents: `import { inflateSync } from "node:zlib"; export default ${unpacked};` };
    });

    // Only the user's extensions need Babel.
    build.onLoad({ filter: /jiti[\\/]dist[\\/]babel\.cjs$/ }, ({ path }) =>
      withPackedFile(
        "babel",
        readFileSync(path),
        (bytes) => `require("node:vm").compileFunction(${bytes}.toString(), ["module", "require"])(module, require);`,
      ),
    );

    // Only images need Photon.
    build.onLoad({ filter: /photon-node[\\/]photon_rs\.js$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      const reading = /^const path = .*\nconst bytes = .*$/m;
      if (!reading.test(source)) throw new Error("Photon no longer reads its WebAssembly this way.");
      const program = readFileSync(join(dirname(path), "photon_rs_bg.wasm"));
      return withPackedFile("photon", program, (bytes) => source.replace(reading, `const bytes = ${bytes};`));
    });
    // A bundled CommonJS module has no named exports for `import()`.
    build.onLoad({ filter: /pi-coding-agent[\\/]dist[\\/]utils[\\/]photon\.js$/ }, () => ({
      contents: 'export const loadPhoton = async () => (await import("@silvia-odwyer/photon-node")).default;',
    }));
  },
};
