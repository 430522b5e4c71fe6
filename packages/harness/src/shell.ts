export { analyseShell } from "@omo/permissions/shell";
