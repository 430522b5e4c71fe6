/** Throws on invalid YAML. */
export function parseYaml(text: string): unknown;
