import { join } from "node:path";
import { defineStore, omoHome } from "@omo/core";
import { runProcess } from "@omo/core/process";
import isNewer from "semver/functions/gt.js";
import * as z from "zod";
import { installSource, type Release } from "./release.ts";

const DAY_MS = 86_400_000;
const TIMEOUT_MS = 10_000;
const ADVICE = "Install it as you did this one. Nothing was changed.";

async function fromRegistry(packageUrl: string, version: string): Promise<string | undefined> {
  const headers = { accept: "application/vnd.npm.install-v1+json" };
  const response = await fetch(packageUrl, { headers, redirect: "error", signal: AbortSignal.timeout(TIMEOUT_MS) });
  const { latest } = z.object({ "dist-tags": z.object({ latest: z.string() }) }).parse(await response.json())[
    "dist-tags"
  ];
  return isNewer(latest, version) ? `omo ${latest} is out; you have ${version}. ${ADVICE}` : undefined;
}

async function fromGit(url: string, commit: string): Promise<string | undefined> {
  const env = { ...process.env, GIT_TERMINAL_PROMPT: "0", GCM_INTERACTIVE: "never", SSH_ASKPASS_REQUIRE: "never" };
  const { stdout } = await runProcess(["git", "ls-remote", "--", url, "HEAD"], {
    env,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const head = /^[0-9a-f]{40,}/.exec(stdout)?.[0];
  return head && head !== commit ? `omo's repository has moved on to ${head.slice(0, 7)}. ${ADVICE}` : undefined;
}

/** Asks the registry or repository that this copy came from, and no other, whether it has a newer one. */
export async function checkDaily({ folder, version }: Release, home: string): Promise<string | undefined> {
  const source = installSource(folder) ?? "";
  const [, packageUrl] = /^(https?:.+)\/-\/.+\.tgz$/.exec(source) ?? [];
  const [, repository, commit = ""] = /^git\+(.+)#([0-9a-f]+)$/.exec(source) ?? [];
  if (!packageUrl && !repository) return undefined;

  const store = defineStore(1, z.object({ checked: z.record(z.string(), z.number()) }));
  const file = join(omoHome(home), "update-check.json");
  const { checked = {} } = store.read(file) ?? {};
  if (Math.abs(Date.now() - (checked[folder] ?? 0)) < DAY_MS) return undefined;
  store.write(file, { checked: { ...checked, [folder]: Date.now() } });
  return packageUrl ? fromRegistry(packageUrl, version) : fromGit(repository ?? "", commit);
}
