import { createHash } from "node:crypto";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { defineStore, errorMessage, omoHome, type Store } from "@omo/core";
import * as z from "zod";
import { printable } from "./describe-problems.ts";
import { realPath } from "./paths.ts";
import type { Problem } from "./problem.ts";

/** Something in a project that stays inert until the user trusts it. */
export interface TrustItem {
  /** Such as `hook` or `language server`. */
  kind: string;
  file: string;
  /** Exactly what would run or change, as shown to the user. When it changes, the user is asked again. */
  runs: readonly string[];
  /** Unshown content that the trust is also tied to, such as a script's text. */
  content?: string;
}

export interface Trust {
  /** Whether the user has trusted exactly this item in this project. Asking adds it to `items`. */
  allows(item: TrustItem): boolean;
  items(): (TrustItem & { trusted: boolean })[];
  /** Trusts these items, besides those trusted before. */
  grant(items: readonly TrustItem[]): void;
  /** From now on, gives `notify` one message for each kind of item that is refused. */
  tellRefusals(notify: (message: string) => void): void;
  /** Forgets all trust in this project. */
  revoke(): void;
}

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}

/** The file is no part of an item's identity, so that trust survives an import into `omo.jsonc`. */
const idOf = ({ kind, runs, content }: TrustItem): string => digest([kind, runs, content]);

/** One line for the user; undefined when there are no items. */
export function describeUntrusted(items: readonly TrustItem[]): string | undefined {
  if (items.length === 0) return undefined;
  const kinds = [...new Set(items.map(({ kind }) => kind))].join(", ");
  return printable(`Not trusted in this project, so left off: ${kinds}. \`omo trust\` shows what would run.`);
}

export function openTrust(root: string, home: string, problems: Problem[] = []): Trust {
  const asked = new Map<string, TrustItem>();
  const toldKinds = new Set<string>();
  let notify: ((message: string) => void) | undefined;
  let stored: { stamp: string; ids: Set<string> } | undefined;
  let path: string | undefined;

  function file(): string {
    path ??= join(omoHome(home), "trust", `${digest(realPath(root)).slice(0, 32)}.json`);
    return path;
  }

  const store = (): Store<{ root: string; items: string[] }> =>
    defineStore(1, z.object({ root: z.string(), items: z.array(z.string()) }));

  /** Follows the file, so that a running session sees what `omo trust` grants or revokes. */
  function trusted(): Set<string> {
    let stamp = "unreadable";
    try {
      const stats = statSync(file(), { throwIfNoEntry: false });
      stamp = stats ? `${stats.ino} ${stats.mtimeMs} ${stats.size}` : "absent";
      if (stored?.stamp !== stamp) stored = { stamp, ids: new Set(stats && store().read(file())?.items) };
    } catch (error) {
      const message = `${errorMessage(error)}. Nothing is trusted.`;
      if (stored?.stamp !== stamp) problems.push({ kind: "file", file: file(), key: "", message });
      stored = { stamp, ids: new Set() };
    }
    return stored.ids;
  }

  return {
    allows(item): boolean {
      const id = idOf(item);
      asked.set(id, item);
      if (trusted().has(id)) return true;
      if (notify && !toldKinds.has(item.kind)) {
        toldKinds.add(item.kind);
        notify(describeUntrusted([item]) as string);
      }
      return false;
    },
    items(): ReturnType<Trust["items"]> {
      const ids = asked.size > 0 ? trusted() : undefined;
      return [...asked].map(([id, item]) => ({ ...item, trusted: ids?.has(id) ?? false }));
    },
    grant(items): void {
      store().write(file(), { root: realPath(root), items: [...new Set([...trusted(), ...items.map(idOf)])] });
    },
    tellRefusals(listener): void {
      notify = listener;
    },
    revoke: () => rmSync(file(), { force: true }),
  };
}
