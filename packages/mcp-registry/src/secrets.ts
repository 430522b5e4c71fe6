import type { Endpoint } from "./server.ts";

const SECRET_NAME =
  /(?:key|token|secret|password|passwd|authorization|credentials?|cookie|(?:\b|_)(?:pat|pass|pwd|auth|dsn|sig))$/i;
/** Shorter values, such as `root` or `true`, are everywhere in honest output. */
const MIN_LENGTH = 6;
const MASK = "[secret]";

const looksRandom = (text: string): boolean =>
  /^[\w+=.-]{24,}$/.test(text) && /\d\D+\d\D+\d\D+\d/.test(text) && !/\d\.\d/.test(text);

function inUrl(text: string): string[] {
  if (!text.includes("://") || !URL.canParse(text)) return [];
  const { password, pathname, searchParams } = new URL(text);
  return [
    password,
    ...pathname.split("/").filter(looksRandom),
    ...[...searchParams].flatMap(([name, value]) => secretsOf(name, value)),
  ];
}

/** The secrets in a value that goes by this name. */
export function secretsOf(name: string, value: string): string[] {
  const isPath = /^([~.]?\/|[A-Z]:\\)[\w.-]+[/\\]/.test(value);
  const whole = (SECRET_NAME.test(name) && !isPath) || looksRandom(value);
  const [, token] = /\b(?:Bearer|Basic|Token) +(\S+)$/i.exec(value) ?? [];
  return [...(whole ? [value] : []), ...(token ? [token] : []), ...inUrl(value)].filter(
    ({ length }) => length >= MIN_LENGTH,
  );
}

export function secretsIn(endpoint: Endpoint): string[] {
  const inTable = (table: Record<string, string>): string[] =>
    Object.entries(table).flatMap(([name, value]) => secretsOf(name, value));
  if (endpoint.transport !== "stdio") return [...secretsOf("", endpoint.url), ...inTable(endpoint.headers)];
  const inArguments = endpoint.args.flatMap((argument, at) => {
    const [, name, value] = /^([\w-]+)(?:=|: *(?!\/\/))(.*)$/.exec(argument) ?? [];
    const before = endpoint.args[at - 1] ?? "";
    return secretsOf(name ?? (before.startsWith("-") && !argument.startsWith("-") ? before : ""), value ?? argument);
  });
  return [...inTable(endpoint.env), ...inArguments];
}

/** Also finds a secret as JSON or a URL would spell it. */
export function redact(text: string, secrets: readonly string[]): string {
  const forms = secrets.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)]);
  return forms.sort((a, b) => b.length - a.length).reduce((rest, form) => rest.replaceAll(form, MASK), text);
}
