import { unescape as decode } from "node:querystring";
import { secretsIn, secretsOf } from "./secrets.ts";
import type { Endpoint, Environment, Server } from "./server.ts";

const VARIABLE = /\$\{(?:env:)?([A-Za-z_]\w*|input:[\w-]+)(?::-([^}]*))?\}|\{env:(\w+)\}/g;

/** What a program needs to find its tools, a display and the network. It gets any other variable only by naming it. */
const INHERITED =
  /^(HOME|LOGNAME|PATH|PATHEXT|SHELL|TERM|USER(NAME|PROFILE)?|LANG|LC_\w+|TZ|TE?MP|TMPDIR|XDG_\w+|(WAYLAND_)?DISPLAY|XAUTHORITY|DBUS_SESSION_BUS_ADDRESS|(HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|\w+_(HOME|DIR|ROOT)|(GO|PYTHON|LD_LIBRARY_)PATH|VIRTUAL_ENV|CONDA_PREFIX|DOCKER_HOST|KUBECONFIG|AWS_(PROFILE|REGION)|NPM_CONFIG_(REGISTRY|CACHE|PREFIX|OFFLINE)|PLAYWRIGHT_\w+|(LOCAL)?APPDATA|COMSPEC|HOME(DRIVE|PATH)|PROGRAM[\w()]+|SYSTEM(DRIVE|ROOT)|WINDIR)$/i;

export interface Resolved {
  endpoint: Endpoint;
  secrets: string[];
  /** The variables that it names, and that have no value or default. */
  unset: string[];
}

/** The environment variables that a server's definition names. */
export const variablesOf = ({ endpoint }: Server): string[] =>
  Array.from(JSON.stringify(endpoint).matchAll(VARIABLE), ([, name, , other]) => name ?? other ?? "").filter((name) =>
    /^\w+$/.test(name),
  );

/** `fetch` refuses an address with a login, and quotes it in the error. */
function withLoginAsHeader(endpoint: Endpoint): Endpoint {
  if (endpoint.transport === "stdio" || !URL.canParse(endpoint.url)) return endpoint;
  const url = new URL(endpoint.url);
  if (!url.username && !url.password) return endpoint;
  const login = Buffer.from(decode(`${url.username}:${url.password}`)).toString("base64");
  const given = Object.keys(endpoint.headers).some((name) => name.toLowerCase() === "authorization");
  const headers = given ? endpoint.headers : { ...endpoint.headers, Authorization: `Basic ${login}` };
  return { ...endpoint, url: url.origin + url.pathname + url.search, headers };
}

/** Fills in `${NAME}` and `${NAME:-default}`. Values are never expanded again, and no shell sees them. */
export function resolveServer({ endpoint: written, variables }: Server, environment: Environment): Resolved {
  const values = new Map(Object.entries({ ...environment, ...variables }));
  const secrets: string[] = [];
  const unset: string[] = [];

  const expand = (text: string): string =>
    text.replace(VARIABLE, (whole, usual?: string, fallback?: string, other?: string) => {
      const name = usual ?? other ?? "";
      const value = fallback === undefined ? values.get(name) : values.get(name) || fallback;
      if (value === undefined) unset.push(name);
      else secrets.push(...secretsOf(name, value));
      // It may be meant for a shell that the server's command starts.
      return value ?? whole;
    });

  /** Keys are often optional, and a server takes a blank or a placeholder for a wrong one. */
  const expandTable = (table: Record<string, string>, blank: RegExp): Record<string, string> =>
    Object.fromEntries(
      Object.entries(table).flatMap(([name, text]) => {
        const before = unset.length;
        const value = expand(text);
        return unset.length > before || blank.test(value) ? [] : [[name, value]];
      }),
    );

  function required(text: string): string {
    const value = expand(text);
    if (unset.length > 0) throw new Error(`the variable ${unset.join(", ")} is not set`);
    return value;
  }

  const inherited = Object.entries(environment).flatMap(([name, value]) =>
    value && INHERITED.test(name) ? [[name, value]] : [],
  );
  const endpoint: Endpoint =
    written.transport === "stdio"
      ? {
          transport: "stdio",
          command: required(written.command),
          cwd: written.cwd && required(written.cwd),
          args: written.args.map(expand),
          env: { ...Object.fromEntries(inherited), ...variables, ...expandTable(written.env, /(?!)/) },
        }
      : { ...written, url: required(written.url), headers: expandTable(written.headers, /^\s*(Bearer\s*)?$/i) };
  const used = withLoginAsHeader(endpoint);
  return {
    endpoint: used,
    secrets: [...new Set([...secrets, ...[endpoint, used].flatMap(secretsIn)])],
    unset: [...new Set(unset)],
  };
}
