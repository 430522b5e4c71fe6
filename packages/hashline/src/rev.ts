import xxhash from "xxhash-wasm";

const { h64Raw, create64 } = await xxhash();

/** Wasm memory grows to fit its input and never shrinks, so a large file goes through in slices. */
const SLICE_BYTES = 128 * 1024;

/** The rev of a file whose bytes come in parts. `end` takes the last. */
export function createRev(): { add(bytes: Uint8Array): void; end(bytes: Uint8Array): string } {
  let state: ReturnType<typeof create64> | undefined;

  function add(bytes: Uint8Array): NonNullable<typeof state> {
    state ??= create64();
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) state.update(bytes.subarray(at, at + SLICE_BYTES));
    return state;
  }

  function end(bytes: Uint8Array): string {
    const hash = state || bytes.length > SLICE_BYTES ? add(bytes).digest() : h64Raw(bytes);
    return hash.toString(16).padStart(16, "0");
  }

  return { add, end };
}

export const revOf = (bytes: Uint8Array): string => createRev().end(bytes);
