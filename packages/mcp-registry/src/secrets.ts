import { unescape as decode } from "node:querystring";
import type { Endpoint } from "./server.ts";

const SECRET_NAME =
  /(?:key|token|secret|password|passwd|authorization|credentials?|cookie|(?:\b|_)(?:pat|pass|pwd|auth|dsn|sig))$/i;
/** Such as `SECRET_KEY_BASE` or `API_KEY_PROD`, but not `TOKEN_FILE`. */
const QUALIFIED_NAME =
  /(?:\b|_)(?:api[_-]?key|token|secret|password)[_-](?!.*(?:ur[il]|file|path|dir|name|type|limit|endpoint|header|ttl)$)/i;
/** Shorter values, such as `root` or `true`, are everywhere in honest output. */
const MIN_LENGTH = 6;
const MASK = "[secret]";

const looksRandom = (text: string): boolean =>
  /^[\w+=.-]{24,}$/.test(text) && /\d\D+\d\D+\d\D+\d/.test(text) && !/\d\.\d/.test(text);

function inUrl(text: string): string[] {
  if (!text.includes("://") || !URL.canParse(text)) return [];
  const { username, password, pathname, searchParams } = new URL(text);
  // With no password, the name is the key, unless it is a plain word such as `postgres`.
  const login = password || (/\d/.test(username) ? username : "");
  return [
    login,
    decode(login),
    ...pathname.split("/").filter(looksRandom),
    ...[...searchParams].flatMap(([name, value]) => secretsOf(name, value)),
  ];
}

/** The secrets in a value that goes by this name. */
export function secretsOf(name: string, written: string): string[] {
  // A key that was read from a file often ends in a line break, which a server drops.
  const value = written.trim();
  const isPath = /^([~.]?\/|[A-Z]:\\)[\w.-]+[/\\]/.test(value);
  const whole = ((SECRET_NAME.test(name) || QUALIFIED_NAME.test(name)) && !isPath) || looksRandom(value);
  const [, token] = /\b(?:Bearer|Basic|Token) +(\S+)$/i.exec(value) ?? [];
  return [...(whole ? [value] : []), ...(token ? [token] : []), ...inUrl(value)].filter(
    ({ length }) => length >= MIN_LENGTH,
  );
}

export function secretsInArgument(argument: string, before = ""): string[] {
  const [, name, value] = /^([\w-]+)(?:=|: *(?!\/\/))(.*)$/.exec(argument) ?? [];
  return secretsOf(name ?? (before.startsWith("-") && !argument.startsWith("-") ? before : ""), value ?? argument);
}

export function secretsIn(endpoint: Endpoint): string[] {
  const inTable = (table: Record<string, string>): string[] =>
    Object.entries(table).flatMap(([name, value]) => secretsOf(name, value));
  if (endpoint.transport !== "stdio") return [...secretsOf("", endpoint.url), ...inTable(endpoint.headers)];
  const inArguments = endpoint.args.flatMap((argument, at, all) => secretsInArgument(argument, all[at - 1]));
  return [...inTable(endpoint.env), ...inArguments];
}

/** Also finds a secret as JSON or a URL would spell it. */
export function redact(text: string, secrets: readonly string[]): string {
  const forms = secrets.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)]);
  return forms.sort((a, b) => b.length - a.length).reduce((rest, form) => rest.replaceAll(form, MASK), text);
}
