import type { Archive, StoredMessage } from "@omo/core";
import type { Tree } from "@omo/testkit";

const USERS = 50;

/** `count` files in each language. The same number of them use `target` at any size. */
export function repository(count: number): Tree {
  const files: Record<string, string> = {
    "tsconfig.json": '{ "compilerOptions": { "strict": true, "lib": ["es2022"], "types": [] } }',
    "pyproject.toml": "",
    "lib.ts": "export function target(n: number) {\n  return n;\n}\n",
    "lib.py": "def target(n: int):\n    return n\n",
  };
  for (let index = 0; index < count; index++) {
    const uses = index % (count / USERS) === 0;
    const value = uses ? "target(n)" : "n";
    const names = Array.from({ length: 8 }, (_, each) => `step_${index}_${each}`);
    const path = `p${index % 100}/m${index}`;
    const typescript = names.map((name) => `export function ${name}(n: number) {\n  return ${value} + 1;\n}\n`);
    const python = names.map((name) => `def ${name}(n: int):\n    return ${value} + 1\n`);
    files[`${path}.ts`] = [uses ? 'import { target } from "../lib";' : "", ...typescript].join("\n");
    files[`${path}.py`] = [uses ? "from lib import target" : "", ...python].join("\n");
  }
  return files;
}

/** `count` conversations of 100 messages, in memory, so that only omo's share of the time is measured. */
export function archiveOf(count: number, directory: string): Archive {
  const messages = Array.from(
    { length: 100 },
    (_, index): StoredMessage => ({ role: "user", text: `Message ${index}. `.repeat(80) }),
  );
  const sessions = Array.from({ length: count }, (_, index) => ({
    id: `${index}`,
    title: "Work",
    directory,
    created: index,
    updated: index,
  }));
  return {
    list: async () => sessions,
    async read(id): ReturnType<Archive["read"]> {
      const session = sessions[Number(id)];
      return session && { session, messages };
    },
  };
}
