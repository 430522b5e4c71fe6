import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Json, type RealHost, startProcess } from "@omo/testkit";
import { parse, stringify } from "smol-toml";

const npmCacheOf = (folder: string): string => join(folder, "../../npm-cache");

/** oh-my-openagent's installer runs `npm install`, and will have no network. This fetches what it will ask for. */
export function fetchForCodex(folder: string): void {
  const { packages } = JSON.parse(readFileSync(join(folder, "packages/omo-codex/plugin/package-lock.json"), "utf8"));
  const suits = (allowed: string[] | undefined, value: string): boolean => allowed?.includes(value) ?? true;
  const needed = Object.entries<Json>(packages)
    .filter(([path, { dev, link }]) => path.includes("node_modules/") && !dev && !link)
    .filter(([, { os, cpu }]) => suits(os, process.platform) && suits(cpu, process.arch));
  for (const [path, { version, optional }] of needed) {
    const spec = `${path.replace(/.*node_modules\//, "")}@${version}`;
    const command = `npm cache add --prefer-offline --cache "${npmCacheOf(folder)}" ${spec}`;
    const { status, stderr } = spawnSync(command, { shell: true, encoding: "utf8" });
    if (status === 0) continue;
    if (!optional) throw new Error(`Could not fetch ${spec} for oh-my-openagent:\n${stderr}`);
    console.log(`On Codex, oh-my-openagent runs without the optional ${spec}, which could not be fetched.\n`);
  }
}

/** Installs oh-my-openagent, from its package's `folder`, with its own installer. */
export async function installOnCodex(host: RealHost, folder: string): Promise<void> {
  const flags = ["install", "--no-tui", "--platform=codex", "--no-codex-autonomous"];
  const npm = { npm_config_cache: npmCacheOf(folder), npm_config_offline: "true", npm_config_ignore_scripts: "true" };
  const installer = startProcess([process.execPath, join(folder, "bin/oh-my-opencode.js"), ...flags], {
    cwd: host.project.root,
    env: { ...host.env, ...npm },
  });
  const { code, stdout, stderr } = await installer.exited;
  if (code !== 0) throw new Error(`The installer of oh-my-openagent failed:\n${stdout}${stderr}`);
  // Codex runs no hook of a plugin that holds a link, and the installer leaves some.
  for (const entry of readdirSync(host.home.path(".codex/plugins/cache"), { recursive: true, withFileTypes: true })) {
    if (entry.isSymbolicLink()) rmSync(join(entry.parentPath, entry.name), { force: true });
  }
  const config = parse(host.home.read(".codex/config.toml"));
  for (const plugin of Object.values<Json>(config.plugins as object)) {
    for (const name of ["context7", "grep_app"])
      plugin.mcp_servers = { ...plugin.mcp_servers, [name]: { enabled: false } };
  }
  host.home.write({ ".codex/config.toml": stringify(config) });
}
