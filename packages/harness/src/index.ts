export * from "./create-harness.ts";
