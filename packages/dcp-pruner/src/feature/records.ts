import { join } from "node:path";
import { defineStore, errorMessage, type Host, type Session, type Store } from "@omo/core";
import type * as z from "zod";

/** A value for each session that outlasts the process. When its file cannot be used, the user is told once. */
export interface Records<Data> {
  read(session: Session): Data | undefined;
  write(session: Session, data: Data): void;
}

export function sessionRecords<Data extends object>(
  { folder, kind, schema }: { folder: string; kind: string; schema: () => z.ZodType<Data> },
  host: Pick<Host, "notify">,
): Records<Data> {
  let store: Store<Data> | undefined;
  let warned = false;

  function attempt<Result>({ id }: Session, use: (store: Store<Data>, file: string) => Result): Result | undefined {
    try {
      store ??= defineStore(1, schema());
      return use(store, join(folder, `${encodeURIComponent(id)}.${kind}.json`));
    } catch (error) {
      if (!warned) host.notify(`Going on without this session's stored ${kind}. ${errorMessage(error)}`, "warning");
      warned = true;
      return undefined;
    }
  }

  return {
    read: (session) => attempt(session, ({ read }, file) => read(file)),
    write: (session, data) => attempt(session, ({ write }, file) => write(file, data, { fsync: false })),
  };
}
