import { execSync } from "node:child_process";
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { checkoutPath, temporaryFolder } from "@omo/testkit";
import { installPeer, PEERS } from "./contenders.ts";
import type { Table, Topic } from "./frame/index.ts";

const EDITIONS = ["opencode-plugin", "codex-plugin", "standalone"];
const BUDGET_MB = 20;

function megabytes(folder: string): number {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce((sum, file) => sum + lstatSync(join(file.parentPath, file.name)).size, 0) / 1e6;
}

function installedEdition(edition: string): number {
  const folder = temporaryFolder({ "package.json": { private: true, dependencies: { edition: "file:edition.tgz" } } });
  try {
    execSync(`pnpm pack --out "${folder.path("edition.tgz")}"`, {
      cwd: checkoutPath(`apps/${edition}`),
      stdio: "pipe",
    });
    execSync("npm install --prefix . --ignore-scripts --no-audit --no-fund", { cwd: folder.root, stdio: "pipe" });
    return megabytes(folder.path("node_modules"));
  } finally {
    folder.remove();
  }
}

export const topic: Topic = {
  online: true,
  async run(): Promise<Table[]> {
    const editions = EDITIONS.map((edition) => ({ Package: `omo's ${edition}`, MB: installedEdition(edition) }));
    const rows = [...editions];
    for (const peer of PEERS) rows.push({ Package: peer, MB: megabytes(await installPeer(peer)) });
    const budgets = editions.map(({ Package, MB }) => ({ name: Package, value: MB, unit: "MB", atMost: BUDGET_MB }));
    return [
      { title: "Installed size", note: "The files that `npm install` leaves, dependencies included.", rows, budgets },
    ];
  },
};
