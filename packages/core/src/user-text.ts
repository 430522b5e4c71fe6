/** What the user said in their own words: the text with its code blocks and spans blanked out. */
export function proseOf(text: string): string {
  return text.replace(/(`{3,}|(?<![^\n])~{3,})[\s\S]*?(?:\1|$)|``[^\n]*?``|`[^`\n]*`/g, " ");
}

/** Each `@name` in the prose. E-mail addresses, paths and package names are not mentions. */
export function mentionsIn(text: string): string[] {
  const matches = proseOf(text).matchAll(/(?<![^\s("'])@(\w[\w:-]*)(?![\w:/-]|\.\w)/g);
  return [...new Set(Array.from(matches, ([, name = ""]) => name.replace(/[:-]+$/, "")))];
}
