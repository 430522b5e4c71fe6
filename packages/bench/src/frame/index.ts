export * from "./page.ts";
export * from "./report.ts";
export * from "./sampling.ts";
export type * from "./topic.ts";
