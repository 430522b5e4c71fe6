import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { type RealHost, type Reply, read, together } from "@omo/testkit";

export const LONG = { replies: 20, reads: 10, copies: 100 };
const LINES = 40;

/** Replies that read 200 different parts of a file. */
export const longReplies = (): Reply[] =>
  Array.from({ length: LONG.replies }, (_, reply) =>
    together(
      ...Array.from({ length: LONG.reads }, (_, each) =>
        read("types/dom.d.ts", { offset: 1 + (reply * LONG.reads + each) * LINES, limit: LINES }),
      ),
    ),
  );

/** Fills the standalone's history with copies of its one conversation. The other hosts keep theirs in a database. */
export function copyConversation({ home }: RealHost): void {
  const folder = ".omo/agent/sessions";
  const [name = ""] = readdirSync(home.path(folder), { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".jsonl"),
  );
  const text = home.read(`${folder}/${name}`);
  const { id } = JSON.parse(text.slice(0, text.indexOf("\n")));
  for (let copy = 0; copy < LONG.copies; copy++) {
    const other = randomUUID();
    home.write({ [`${folder}/${dirname(name)}/2020-01-01T00-00-00-000Z_${other}.jsonl`]: text.replace(id, other) });
  }
}
