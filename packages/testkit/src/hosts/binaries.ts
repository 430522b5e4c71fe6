import { readdirSync } from "node:fs";
import { join } from "node:path";
import { installed } from "./install.ts";

const { arch, platform } = process;
const executable = (name: string): string => (platform === "win32" ? `${name}.exe` : name);

export async function opencodeBinary(major: 1 | 2): Promise<string> {
  const target = `${platform === "win32" ? "windows" : platform}-${arch}`;
  // The wrapper packages would bring up to three builds of 200 MB each.
  const [name, version] = major === 1 ? [`opencode-${target}`, "1.19.5"] : [`@opencode/cli-${target}`, "2.2.5"];
  return join(await installed(name, version), name, "bin", executable("opencode"));
}

export async function codexBinary(): Promise<string> {
  const vendor = join(await installed("@openai/codex", "0.177.4"), `@openai/codex-${platform}-${arch}`, "vendor");
  return join(vendor, ...readdirSync(vendor), "bin", executable("codex"));
}

/** The folder that holds `rg`, which OpenCode would otherwise download. */
export async function ripgrepFolder(): Promise<string> {
  return join(await installed("@vscode/ripgrep", "1.18.0"), `@vscode/ripgrep-${platform}-${arch}`, "bin");
}
