import { BlockList, isIP } from "node:net";

const MAX_BYTES = 5 * 1024 * 1024;
const MAX_REDIRECTS = 10;
const TIME_LIMIT_MS = 30_000;
const REDIRECTS = [301, 302, 303, 307, 308];
const HEADERS = {
  accept: "text/markdown, text/html;q=0.9, text/plain;q=0.8, */*;q=0.5",
  "user-agent": "Mozilla/5.0 (compatible; omo)",
};
const PRIVATE_NETWORKS =
  "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.168.0.0/16 ::/127 fc00::/7 fe80::/10";

export interface Page {
  /** After redirects. */
  url: string;
  status: number;
  /** Markdown for an HTML page, and other text as it is. */
  text: string;
}

export interface FetchOptions {
  signal?: AbortSignal;
  /** Called before each redirect is followed. Reject to refuse it. */
  approve?(url: string): Promise<void>;
}

export function webUrl(text: string, base?: URL): URL {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error(`${text} is not an http or https URL.`);
  return url;
}

function isPrivate({ hostname }: URL): boolean {
  const host = hostname.replace(/^\[|\]$|\.$/g, "");
  const family = (address: string): "ipv4" | "ipv6" => (isIP(address) === 4 ? "ipv4" : "ipv6");
  if (!isIP(host)) return /^[^.]*$|\.(localhost|local|internal)$/.test(host);
  const networks = new BlockList();
  for (const [address = "", bits] of PRIVATE_NETWORKS.split(" ").map((network) => network.split("/"))) {
    networks.addSubnet(address, Number(bits), family(address));
  }
  return networks.check(host, family(host));
}

/** Counted as it is unpacked, since a header need not be true. */
async function bodyOf({ body }: Response, url: URL): Promise<Buffer> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of body ?? []) {
    size += piece.length;
    if (size > MAX_BYTES) throw new Error(`${url} is larger than ${MAX_BYTES / 1024 / 1024} MB.`);
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

function decode(bytes: Buffer, type: string): string {
  const start = bytes.toString("latin1", 0, 2048);
  const marked = [
    ["\xef\xbb\xbf", "utf-8"],
    ["\xff\xfe", "utf-16le"],
    ["\xfe\xff", "utf-16be"],
  ].find(([mark = ""]) => start.startsWith(mark));
  const declared =
    /charset=["']?([\w-]+)/i.exec(type) ?? (/html/i.test(type) ? /<meta[^>]+charset=["']?([\w-]+)/i.exec(start) : null);
  try {
    return new TextDecoder(marked?.[1] ?? declared?.[1]).decode(bytes);
  } catch {
    return bytes.toString();
  }
}

async function pageOf(response: Response, url: URL): Promise<Page> {
  const type = response.headers.get("content-type") ?? "";
  const text = decode(await bodyOf(response, url), type);
  if (text.includes("\0") || /^(image\/(?!svg)|audio\/|video\/(?!mp2t)|application\/pdf)/i.test(type)) {
    throw new Error(`${url} is not text (${type || "no content type"}).`);
  }
  const isHtml = type ? /html/i.test(type) : /^\s*<(!doctype html|html)/i.test(text);
  const page = { url: url.href, status: response.status };
  return { ...page, text: isHtml ? (await import("./markdown.ts")).htmlToMarkdown(text, url.href) : text };
}

/** The clock runs for one request, so that time spent asking the user does not count. */
async function request(url: URL, interrupt?: AbortSignal): Promise<Page | URL> {
  const deadline = AbortSignal.timeout(TIME_LIMIT_MS);
  const signal = interrupt ? AbortSignal.any([interrupt, deadline]) : deadline;
  try {
    const response = await fetch(url, { headers: HEADERS, redirect: "manual", signal });
    const location = response.headers.get("location");
    if (!REDIRECTS.includes(response.status) || !location) return await pageOf(response, url);
    await response.body?.cancel();
    return webUrl(location, url);
  } catch (error) {
    if (deadline.aborted) throw new Error(`${url} did not finish within ${TIME_LIMIT_MS / 1000} s.`);
    // All that fetch says itself is "fetch failed".
    const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
    throw cause ? new Error(`Cannot fetch ${url}: ${cause.message || cause.code}`) : error;
  }
}

export async function fetchPage(address: string, { signal, approve }: FetchOptions = {}): Promise<Page> {
  let url = webUrl(address);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const next = await request(url, signal);
    if (!(next instanceof URL)) return next;
    if (isPrivate(next) && !isPrivate(url))
      throw new Error(`${url} redirects into a private network, so it was not followed.`);
    await approve?.(next.href);
    url = next;
  }
  throw new Error(`${address} redirects more than ${MAX_REDIRECTS} times.`);
}
