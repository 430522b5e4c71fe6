/** Shortening a text may cut a character in half, and providers reject a request that holds one. */
export const wellFormed = (text: string): string => (text as unknown as { toWellFormed(): string }).toWellFormed();
