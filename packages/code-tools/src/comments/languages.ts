import { extname } from "node:path";
import type { Syntax } from "refractor/core";

export interface Language {
  extensions: string;
  /** What a comment can start with. */
  marks: RegExp;
  load(): Promise<{ default: Syntax }>;
  /** A plain comment above a declaration is its documentation. */
  plainDocs?: boolean;
  /** A kind of string inside which the grammar would see comments. */
  rawString?: RegExp;
}

const SLASHES = /\/[/*]/g;
const HASH = /#/g;
const DASHES = /--|\/\*/g;
const EITHER = /\/[/*]|#/g;

const LANGUAGES: readonly Language[] = [
  { extensions: "ts mts cts", marks: SLASHES, load: () => import("refractor/typescript") },
  { extensions: "tsx", marks: SLASHES, load: () => import("refractor/tsx") },
  { extensions: "js mjs cjs jsx", marks: SLASHES, load: () => import("refractor/jsx") },
  { extensions: "py pyi", marks: HASH, load: () => import("refractor/python") },
  { extensions: "java", marks: SLASHES, load: () => import("refractor/java") },
  { extensions: "c", marks: SLASHES, load: () => import("refractor/c"), plainDocs: true },
  { extensions: "h cc cpp cxx hh hpp hxx", marks: SLASHES, load: () => import("refractor/cpp"), plainDocs: true },
  { extensions: "cs", marks: SLASHES, load: () => import("refractor/csharp") },
  { extensions: "go", marks: SLASHES, load: () => import("refractor/go"), plainDocs: true },
  { extensions: "rs", marks: SLASHES, load: () => import("refractor/rust") },
  { extensions: "php", marks: EITHER, load: () => import("refractor/php") },
  { extensions: "rb rake", marks: HASH, load: () => import("refractor/ruby"), plainDocs: true },
  { extensions: "kt kts", marks: SLASHES, load: () => import("refractor/kotlin"), rawString: /"""[\s\S]*?"""/ },
  { extensions: "swift", marks: SLASHES, load: () => import("refractor/swift") },
  { extensions: "dart", marks: SLASHES, load: () => import("refractor/dart") },
  { extensions: "scala", marks: SLASHES, load: () => import("refractor/scala") },
  { extensions: "sh bash zsh", marks: HASH, load: () => import("refractor/bash"), plainDocs: true },
  { extensions: "lua", marks: DASHES, load: () => import("refractor/lua") },
  { extensions: "sql", marks: DASHES, load: () => import("refractor/sql") },
];

export function languageOf(path: string): Language | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  return LANGUAGES.find(({ extensions }) => extensions.split(" ").includes(extension));
}
