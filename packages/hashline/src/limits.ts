export const MAX_FILE_BYTES = 64 * 2 ** 20;
export const MAX_FILE_LINES = 4_000_000;
export const MAX_EDITS = 10_000;
/** A rejection shows a long line whole, up to this, so that a retry can replace it. */
export const MAX_REJECTED_LINE_BYTES = 16_000;
