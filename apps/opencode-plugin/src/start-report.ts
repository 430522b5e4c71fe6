import { writeFileSync } from "node:fs";
import { release } from "./release.ts";

// Both hosts carry on in silence when a plugin fails to load. This uses no package of omo's, which may be the cause.

/** `doctor` sets it to the file in which it wants the report. */
export const REPORT_VARIABLE = "OMO_START_REPORT";

export interface StartReport {
  version: string;
  failure?: string;
}

function report(failure?: string): void {
  const file = process.env[REPORT_VARIABLE];
  if (file) writeFileSync(file, JSON.stringify({ version: release.version, failure } satisfies StartReport));
}

export const reportStart = (): void => report();

/** Returns the notice for the user. */
export function reportFailure(error: unknown): string {
  const cause = (error as Error | undefined)?.message ?? String(error);
  const notice = `omo could not start, so OpenCode runs without its agents, tools and guards: ${cause}`;
  report(notice);
  return notice;
}
