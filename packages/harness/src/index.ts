export * from "./create-harness.ts";
export * from "./team.ts";
