import { type Host, type Records, type RecordsOptions, sessionRecords } from "@omo/core";

/** Records that a session can do without. When their files cannot be used, the user is told once. */
export function optionalRecords<Data extends object>(
  options: Pick<RecordsOptions<Data>, "folder" | "kind" | "schema">,
  host: Pick<Host, "notify">,
): Records<Data> {
  let warned = false;

  function warn(message: string): void {
    if (!warned) host.notify(`Going on without this session's stored ${options.kind}. ${message}`, "warning");
    warned = true;
  }

  return sessionRecords({ ...options, warn, lenient: true });
}
