export * from "./built-in.ts";
export * from "./connection.ts";
export * from "./files.ts";
export * from "./registry.ts";
export { type Definitions, type Endpoint, type Environment, type Origin, readServers, type Server } from "./server.ts";
