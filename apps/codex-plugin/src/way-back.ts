import { join } from "node:path";
import { nodeCommand } from "@omo/harness/release";
import { PLUGIN_ID } from "./places.ts";

/** Codex opens no conversation without our server, and this is all that it shows of the reason. */
export const cannotStart = (why: string, bundle: string): string =>
  `omo cannot start (${why}). To mend it, run \`${nodeCommand(join(bundle, "cli.js"))} install\`, or install omo anew. ` +
  `To go without, run \`codex --disable plugins\`, or set enabled = false for the plugin ${PLUGIN_ID} in Codex's config.toml.`;
