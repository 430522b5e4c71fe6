import { type ExtensionUIContext, getSelectListTheme } from "@earendil-works/pi-coding-agent";
import { type Component, matchesKey, SelectList, Text, truncateToWidth } from "@earendil-works/pi-tui";

export interface Dialog<Value extends string> {
  kind: "permission" | "question";
  title: string;
  /** Already styled. It is paged when the terminal is too short for it. */
  body: string;
  choices: readonly { value: Value; label: string; description?: string }[];
  /** Fresh labels for the choices, each time that it is drawn. */
  labels?(width: number): readonly string[];
}

/** A dialog can open while the user is typing, and those keys must not answer it. */
const QUIET_MS = 350;
const MOVES = ["up", "down", "escape"] as const;
const MAX_VISIBLE_CHOICES = 8;
/** The dialog's frame, the footer and a little of the conversation. */
const RESERVED_ROWS = 12;
const MIN_PAGE_ROWS = 3;
const NAME_COLUMN = { minPrimaryColumnWidth: 12, maxPrimaryColumnWidth: 32 };

/** Undefined when the user dismisses it, or the signal fires. */
export function showDialog<Value extends string>(
  ui: ExtensionUIContext,
  { kind, title, body, choices, labels }: Dialog<Value>,
  signal?: AbortSignal,
): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return resolve(undefined);
    const create: Parameters<typeof ui.custom<Value | undefined>>[0] = (
      tui,
      theme,
      _,
      done,
    ): Component & { dispose(): void } => {
      const text = new Text(body, 1, 0);
      const visibleChoices = Math.min(choices.length, MAX_VISIBLE_CHOICES);
      const items = choices.map((choice) => ({ ...choice }));
      const list = new SelectList(items, visibleChoices, getSelectListTheme(), NAME_COLUMN);
      const dismiss = (): void => done(undefined);
      list.onSelect = ({ value }): void => done(value as Value);
      list.onCancel = dismiss;
      signal?.addEventListener("abort", dismiss);
      let page = 0;
      // A dialog without a signal is one that the user opened.
      let guardedUntil = signal ? Date.now() + QUIET_MS : 0;

      return {
        render(width): string[] {
          for (const [index, label] of labels?.(width).entries() ?? []) Object.assign(items[index] ?? {}, { label });
          const lines = text.render(width);
          const size = Math.max(tui.terminal.rows - RESERVED_ROWS - visibleChoices, MIN_PAGE_ROWS);
          const pages = Math.max(Math.ceil(lines.length / size), 1);
          page = Math.min(Math.max(page, 0), pages - 1);
          const paging = pages > 1 ? theme.fg("warning", `←→ page ${page + 1} of ${pages}  `) : "";
          const rule = theme.fg(kind === "permission" ? "warning" : "border", "─".repeat(width));
          return [
            rule,
            truncateToWidth(` ${theme.bold(title)}`, width),
            ...lines.slice(page * size, (page + 1) * size),
            "",
            ...list.render(width),
            truncateToWidth(` ${paging}${theme.fg("dim", "↑↓ choose  enter confirm  esc dismiss")}`, width),
            rule,
          ];
        },
        handleInput(key): void {
          if (matchesKey(key, "left")) page--;
          else if (matchesKey(key, "right")) page++;
          else if (Date.now() >= guardedUntil || MOVES.some((name) => matchesKey(key, name))) list.handleInput(key);
          else guardedUntil = Date.now() + QUIET_MS;
          if (matchesKey(key, "up") || matchesKey(key, "down")) guardedUntil = 0;
          tui.requestRender();
        },
        invalidate: (): void => text.invalidate(),
        dispose(): void {
          signal?.removeEventListener("abort", dismiss);
          // pi takes a dialog down without an answer when the session is replaced.
          setImmediate(resolve, undefined);
        },
      };
    };
    ui.custom(create, { blocked: { kind, message: title } }).then(resolve, reject);
  });
}
