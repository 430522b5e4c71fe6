export * from "./create-harness.ts";
export * from "./release.ts";
export * from "./team.ts";
