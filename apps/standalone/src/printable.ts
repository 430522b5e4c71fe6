/** Text from a model or a file, with its control characters made visible, so that it cannot redraw the terminal. */
export function printable(text: string): string {
  return text
    .replace(/\r\n/g, "\n")
    .replaceAll("\t", "   ")
    .replace(/(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

export const oneLine = (text: string): string => printable(text).replace(/\s+/g, " ").trim();
