// npm runs this when it installs the repository from a git URL. pnpm runs no install scripts here.
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
// Left in place, these would send the workspace's packages to the global folder.
const inherited = Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix|location)$/i.test(name));
const options = { stdio: ["ignore", 2, 2], env: { ...Object.fromEntries(inherited), CI: "true" } };

execSync(`npx --yes ${packageManager} install --frozen-lockfile`, options);
execSync("node scripts/build.mjs", { ...options, cwd: "apps/standalone" });

// For the notice of newer versions. A global install has no lockfile, and only this variable of npm's has the URL.
const resolved = process.env._PACOTE_NO_PREPARE_?.split("\n").at(-1);
if (resolved) {
  const withoutLogin = resolved.replace(/^(git\+https?:\/\/)[^/]*@/, "$1");
  writeFileSync("apps/standalone/install-source.json", JSON.stringify({ version: 1, resolved: withoutLogin }));
}
