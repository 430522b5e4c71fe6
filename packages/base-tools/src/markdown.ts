import Turndown from "turndown";

/** The little that is used of the DOM, whose types are not loaded. */
interface Element {
  nodeName: string;
  textContent: string | null;
  parentNode: Element | null;
  children: ArrayLike<Element>;
  getAttribute(name: string): string | null;
  querySelector(selector: string): Element | null | undefined;
}

const NOISE = ["SCRIPT", "STYLE", "NOSCRIPT", "TEMPLATE", "SVG", "IFRAME", "BUTTON", "SELECT"];

/** Markdown for a model to read: nothing is escaped, and links are absolute so that it can follow them. */
export function htmlToMarkdown(html: string, base: string): string {
  const turndown = new Turndown({ headingStyle: "atx", bulletListMarker: "-", hr: "---" });
  turndown.escape = (text): string => text;
  const rule = (names: string[], replacement: (content: string, node: Element) => string): void => {
    turndown.addRule(names.join(), {
      filter: (node: Element) => names.includes(node.nodeName.toUpperCase()),
      replacement,
    });
  };
  const link = (text: string, target: string | null): string => {
    const url = target && !target.startsWith("#") && URL.canParse(target, base) ? new URL(target, base) : undefined;
    return text.trim() && url?.protocol.startsWith("http") ? `[${text.trim()}](${url})` : text;
  };
  const headed = new WeakSet<Element>();

  rule(NOISE, () => "");
  rule(["A"], (content, node) => link(content, node.getAttribute("href")));
  rule(["IMG"], (_, node) => node.getAttribute("alt") ?? "");
  rule(["PRE"], (_, node) => {
    const code = (node.textContent ?? "").trimEnd();
    const language = /language-(\S+)/.exec(node.querySelector("code")?.getAttribute("class") ?? "")?.[1] ?? "";
    const fence = code.includes("```") ? "~~~~" : "```";
    return `\n\n${fence}${language}\n${code}\n${fence}\n\n`;
  });
  rule(["THEAD", "TBODY", "TFOOT"], (content) => content);
  rule(["TH", "TD"], (content) => ` ${content.trim().replace(/\n+/g, " ").replaceAll("|", "\\|")} |`);
  rule(["TR"], (content, row) => {
    const table = row.parentNode?.parentNode ?? row;
    const divider = headed.has(table) ? "" : `|${" --- |".repeat(row.children.length)}\n`;
    headed.add(table);
    return `|${content}\n${divider}`;
  });
  return turndown.turndown(html);
}
