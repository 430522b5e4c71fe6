import { existsSync, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Environment, Server } from "@omo/mcp-registry";
import type { Skill } from "../skill.ts";
import agentBrowser from "./agent-browser.md";
import frontend from "./frontend-ui-ux.md";
import gitMaster from "./git-master.md";
import playwright from "./playwright.md";

const PLAYWRIGHT_MCP = "@playwright/mcp@0.0.88";
const FOOTER = "Ultraworked with Sisyphus";
/** The `.invalid` domain is reserved, so this address can never be anyone's. */
const CO_AUTHOR = "Co-authored-by: Sisyphus <sisyphus@omo.invalid>";

export interface BuiltInOptions {
  /** A string replaces the footer's text. */
  commitFooter?: boolean | string;
  coAuthor?: boolean;
  browser?: "playwright" | "agent-browser";
  /** Where the browser's server runs and keeps screenshots. */
  browserFolder: string;
  env: Environment;
}

function signature({ commitFooter = true, coAuthor = true }: BuiltInOptions): string {
  const lines = [commitFooter === true ? FOOTER : commitFooter, coAuthor && CO_AUTHOR].filter(Boolean);
  if (lines.length === 0) return "";
  return `\n## Signature\n\nEnd the message of each commit that you create with this, after a blank line:\n\n\`\`\`\n${lines.join("\n\n")}\n\`\`\`\n`;
}

/** The server looks only for Google Chrome, and a Linux machine often has its distribution's Chromium instead. */
function chromiumFlags(env: Environment): string[] {
  const onPath = (...names: string[]): string | undefined =>
    (env.PATH ?? "")
      .split(delimiter)
      .filter((folder) => folder.startsWith("/"))
      .flatMap((folder) => names.map((name) => join(folder, name)))
      .find(existsSync);
  if (env.PLAYWRIGHT_MCP_EXECUTABLE_PATH || env.PLAYWRIGHT_MCP_BROWSER || onPath("google-chrome")) return [];
  const chromium = onPath("chromium", "chromium-browser");
  return chromium ? ["--executable-path", chromium] : [];
}

function playwrightServer({ browserFolder, env }: BuiltInOptions): Server {
  const flags = [
    "--headless",
    "--isolated",
    "--file-paths",
    "absolute",
    "--output-dir",
    browserFolder,
    "--output-max-size",
    "100000000",
  ];
  // In the project, npx would run whatever its node_modules or .npmrc offer under this name.
  const args = [
    "--yes",
    "--prefer-offline",
    "--prefix",
    browserFolder,
    PLAYWRIGHT_MCP,
    ...flags,
    ...chromiumFlags(env),
  ];
  return {
    name: "playwright",
    source: "built-in",
    // Its tools that are marked read-only still write any file that they are given the name of.
    readOnly: false,
    endpoint: { transport: "stdio", command: "npx", args, env: {}, cwd: browserFolder },
    prepare: () => void mkdirSync(browserFolder, { recursive: true }),
  };
}

export function builtInSkills(options: BuiltInOptions): Skill[] {
  const skill = (id: string, description: string, body: string): Skill => ({
    id,
    description,
    source: "built-in",
    content: { body },
  });
  const browsing = "Drive a real browser: open pages, click, fill forms, take screenshots, check a web app.";
  return [
    skill(
      "git-master",
      "Commit in the repository's style, rebase, squash, or find when and why code changed.",
      gitMaster + signature(options),
    ),
    {
      ...skill(
        "frontend-ui-ux",
        "Design or polish a user interface: layout, type, colour, states, accessibility.",
        frontend,
      ),
      aliases: ["frontend"],
    },
    options.browser === "agent-browser"
      ? skill("agent-browser", browsing, agentBrowser)
      : { ...skill("playwright", browsing, playwright), servers: () => [playwrightServer(options)] },
  ];
}
