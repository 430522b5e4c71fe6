export * from "./built-in/index.ts";
export * from "./embedded.ts";
export * from "./library.ts";
export * from "./listing.ts";
export * from "./scan.ts";
export { bodyOf, type Fields, folderOf, type Skill } from "./skill.ts";
export { type Place, type Source, usualSources } from "./sources.ts";
