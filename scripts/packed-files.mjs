import { brotliCompressSync, constants } from "node:zlib";

/**
 * For an `onLoad` callback: a module that keeps `bytes` in a compressed file beside the bundle. `code` is given the
 * expression that reads them back.
 */
export function withPackedFile(name, bytes, code) {
  const file = `require.resolve(require("packed:${name}.br"))`;
  const contents = code(`require("node:zlib").brotliDecompressSync(require("node:fs").readFileSync(${file}))`);
  return { contents, pluginData: bytes };
}

export const packedFiles = {
  name: "packed-files",
  setup(build) {
    build.onResolve({ filter: /^packed:/ }, ({ path, pluginData }) => ({
      path: path.replace("packed:", ""),
      namespace: "packed",
      pluginData,
    }));
    build.onLoad({ filter: /./, namespace: "packed" }, ({ pluginData }) => ({
      contents: brotliCompressSync(pluginData, { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } }),
      loader: "file",
    }));
  },
};
