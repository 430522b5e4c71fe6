export { type CommandFile, findCommands, parseCommandFile } from "./commands/find.ts";
export { type Hook, parseHooks } from "./hooks/definitions.ts";
export type { Plugin } from "./plugins.ts";
export { type ClaudeSetup, findClaudeSetup, type SetupOptions, type Switches } from "./setup.ts";
