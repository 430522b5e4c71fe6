import xxhash from "xxhash-wasm";

const { h64Raw, create64 } = await xxhash();

/** Wasm memory grows to fit its input and never shrinks, so a large file goes through in pieces. */
const PIECE_BYTES = 60_000;

function hash(bytes: Uint8Array): bigint {
  if (bytes.length <= PIECE_BYTES) return h64Raw(bytes);
  const state = create64();
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) state.update(bytes.subarray(at, at + PIECE_BYTES));
  return state.digest();
}

export const revOf = (bytes: Uint8Array): string => hash(bytes).toString(16).padStart(16, "0");
