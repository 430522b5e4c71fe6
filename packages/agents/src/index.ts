export { EXECUTOR, SEARCHERS } from "./built-in-agents.ts";
export * from "./explain.ts";
export { findModel } from "./route.ts";
export type * from "./settings.ts";
export * from "./team.ts";
