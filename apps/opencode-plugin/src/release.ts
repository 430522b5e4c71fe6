import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Release } from "@omo/harness";
import manifest from "../package.json" with { type: "json" };

// Every file of the bundle is in one folder of the package.
const bundle = dirname(fileURLToPath(import.meta.url));

export const release: Release = { version: manifest.version, folder: dirname(bundle), cli: join(bundle, "cli.js") };
