export type * from "./command.ts";
export { inspectHarness, serverVariables } from "./inspect.ts";
export type * from "./install/installer.ts";
export { reloaded } from "./reloaded.ts";
export { isCliCommand, runCli } from "./run-cli.ts";
export { formatTable } from "./table.ts";
