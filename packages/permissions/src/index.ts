export type * from "./options.ts";
export * from "./policy.ts";
export { matches } from "./wildcard.ts";
