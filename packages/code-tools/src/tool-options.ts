import { resolve } from "node:path";
import type { HitLine, Session } from "@omo/core";
import type { Machine } from "./programs.ts";

export interface ToolOptions extends Machine {
  /** Tests whether the session may see a file without being asked. */
  readFilter?(session: Session): (path: string) => boolean;
}

export const MAX_HITS = 200;
const MAX_LINE_LENGTH = 300;

export const pathIn = ({ cwd }: Session, path: string, { home }: Machine): string =>
  resolve(
    cwd,
    path.replace(/^~(?=[/\\]|$)/, () => home),
  );

export function hitLine(number: number, text: string, note?: string): HitLine {
  const cut = text.length > MAX_LINE_LENGTH;
  return { number, text: cut ? text.slice(0, MAX_LINE_LENGTH).replace(/[\uD800-\uDBFF]$/, "") : text, cut, note };
}

/** The files that the call named were permitted with it. For any other, the rules are asked once. */
export function visibility(
  session: Session,
  named: readonly string[],
  options: ToolOptions,
): (path: string) => boolean {
  const mayShow = options.readFilter?.(session);
  const known = new Map(named.map((path) => [path, true]));
  return (path) => {
    if (!known.has(path)) known.set(path, mayShow?.(path) ?? true);
    return known.get(path) === true;
  };
}
