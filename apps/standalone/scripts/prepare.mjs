// npm runs this when it installs the repository from a git URL. pnpm runs no install scripts here.
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";

const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
// Left in place, these would send the workspace's packages to the global folder.
const inherited = Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix|location)$/i.test(name));
const options = { stdio: ["ignore", 2, 2], env: { ...Object.fromEntries(inherited), CI: "true" } };

execSync(`npx --yes ${packageManager} install --frozen-lockfile`, options);
execSync("node scripts/build.mjs", { ...options, cwd: "apps/standalone" });
