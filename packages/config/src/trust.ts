import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { defineStore, errorMessage, omoHome, type Store } from "@omo/core";
import * as z from "zod";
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
  /** Forgets all trust in this project. */
  revoke(): void;
}

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}

/** The file is no part of an item's identity, so that trust survives an import into `omo.jsonc`. */
const idOf = ({ kind, runs, content }: TrustItem): string => digest([kind, runs, content]);

export function openTrust(root: string, home: string, problems: Problem[] = []): Trust {
  const asked = new Map<string, TrustItem>();
  let granted: Set<string> | undefined;

  const file = (): string => join(omoHome(home), "trust", `${digest(realPath(root)).slice(0, 32)}.json`);
  const store = (): Store<{ root: string; items: string[] }> =>
    defineStore(1, z.object({ root: z.string(), items: z.array(z.string()) }));

  function trusted(): Set<string> {
    try {
      granted ??= new Set(store().read(file())?.items);
    } catch (error) {
      granted = new Set();
      problems.push({ kind: "file", file: file(), key: "", message: `${errorMessage(error)}. Nothing is trusted.` });
    }
    return granted;
  }

  return {
    allows(item): boolean {
      const id = idOf(item);
      asked.set(id, item);
      return trusted().has(id);
    },
    items: () => [...asked].map(([id, item]) => ({ ...item, trusted: trusted().has(id) })),
    grant(items): void {
      granted = new Set([...trusted(), ...items.map(idOf)]);
      store().write(file(), { root: realPath(root), items: [...granted] });
    },
    revoke(): void {
      granted = new Set();
      rmSync(file(), { force: true });
    },
  };
}
