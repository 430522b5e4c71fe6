import { join } from "node:path";
import { type Release, withCommandHint } from "@omo/harness";
import { bundleFolder, release } from "./places.ts";

export const ownRelease = (): Release => ({ ...release(), cli: join(bundleFolder(), "cli.js") });

/** For a message that tells the user to run `omo …`. */
export const withCommand = (message: string): string => withCommandHint(message, ownRelease());
