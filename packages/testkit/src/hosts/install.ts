import { exec } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

/**
 * Installs an npm package on first use, without running its scripts, and returns its `node_modules`.
 * Checkouts share the cache. A folder appears there only when it is whole, so several processes may install at once.
 * With `beside`, those packages take the place of its peer dependencies.
 */
export async function installed(
  name: string,
  version: string,
  { beside }: { beside?: Record<string, string> } = {},
): Promise<string> {
  const cache =
    process.env.OMO_TEST_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "omo-testkit");
  const folder = join(cache, `${name.replace("/", "+")}@${version}`);
  if (existsSync(folder)) return join(folder, "node_modules");

  process.stderr.write(`Installing ${name} ${version} into ${cache}\n`);
  mkdirSync(cache, { recursive: true });
  const draft = mkdtempSync(join(cache, ".installing-"));
  try {
    writeFileSync(
      join(draft, "package.json"),
      JSON.stringify({ private: true, dependencies: { [name]: version, ...beside } }),
    );
    const peers = beside ? "--legacy-peer-deps" : "";
    // `--prefix` overrides the one that `npm test` passes down, which is the checkout.
    await promisify(exec)(`npm install --prefix . --ignore-scripts --no-audit --no-fund ${peers}`, { cwd: draft });
    renameSync(draft, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return join(folder, "node_modules");
}
