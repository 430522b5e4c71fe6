export * from "../folder.ts";
export * from "../gate.ts";
export * from "./access.ts";
export * from "./harness.ts";
export * from "./host.ts";
export * from "./session.ts";
