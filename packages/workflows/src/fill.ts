/** Puts values in for `{{name}}`, in one pass, so that a value stays text. A paragraph with no value is left out. */
export function fill(template: string, values: Readonly<Record<string, string | number | undefined>>): string {
  const slots = /\{\{(\w+)\}\}/g;
  return template
    .trim()
    .split("\n\n")
    .filter((paragraph) => [...paragraph.matchAll(slots)].every(([, name = ""]) => values[name] !== undefined))
    .map((paragraph) => paragraph.replace(slots, (_, name: string) => String(values[name])))
    .join("\n\n");
}
