import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { Release } from "@omo/harness";
import manifest from "../package.json" with { type: "json" };

// Every file of the bundle is in one folder of the package.
export const release: Release = { version: manifest.version, folder: dirname(dirname(fileURLToPath(import.meta.url))) };
