export * from "./create-harness.ts";
export * from "./release.ts";
export { unknownServers, unknownSkills } from "./wiring/unknown-names.ts";
