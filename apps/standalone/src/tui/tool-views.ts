import { contentText } from "@earendil-works/pi-ai";
import { type ExtensionAPI, keyHint, type Theme, type ToolRenderers } from "@earendil-works/pi-coding-agent";
import { Box, type Component, Text } from "@earendil-works/pi-tui";
import type { Harness } from "@omo/core";
import { callSummary } from "../call-summary.ts";
import type { ToolDetails } from "../engine/tools.ts";
import { NOTICE_MESSAGE } from "../engine/user-conversation.ts";
import { printable } from "../printable.ts";
import { drawDiff } from "./diff.ts";
import { todoRow } from "./panel.ts";

export const INFO_ENTRY = "omo-info";

const TEXT_ROWS = 6;
const DIFF_ROWS = 40;

/** The first rows of a text, as wrapped, and how to see the rest. */
function folded(content: string, rows: number, theme: Theme): Component {
  const text = new Text(content, 0, 0);
  return {
    render(width): string[] {
      const lines = text.render(width);
      if (lines.length <= rows + 1) return [...lines];
      const hint = `${theme.fg("muted", `... ${lines.length - rows} more lines,`)} ${keyHint("app.tools.expand", "to expand")}`;
      return [...lines.slice(0, rows), ...new Text(hint, 0, 0).render(width)];
    },
    invalidate: () => text.invalidate(),
  };
}

const limit = (expanded: boolean, rows: number): number => (expanded ? Number.POSITIVE_INFINITY : rows);

/** Without the lines that are there for the model: the tags around a notice, and the id to continue a child by. */
const untagged = (text: string): string => text.replace(/^(<\/?[a-z]+-[a-z-]+>|session_id: \S+)$\n?/gm, "").trim();

/** The call above a child's answer already says whose it is. */
const answerIn = (report: string): string => untagged(report).replace(/^Task .* completed\.\n+/, "");

function viewOf(name: string): ToolRenderers {
  return {
    renderCall: (input, theme) =>
      new Text(`${theme.fg("toolTitle", theme.bold(name))} ${theme.fg("accent", callSummary(input))}`, 0, 0),
    renderResult(result, { expanded }, theme, { args, isError }): Component {
      const { change, todos } = (result.details ?? {}) as ToolDetails;
      if (todos) return new Text(todos.map((todo) => todoRow(todo, theme)).join("\n"), 0, 0);
      if (change && !isError) return folded(drawDiff(change.diff), limit(expanded, DIFF_ROWS), theme);
      const { prompt } = (args ?? {}) as { prompt?: unknown };
      const brief = expanded && typeof prompt === "string" ? `${theme.fg("dim", printable(prompt))}\n\n` : "";
      const whole = contentText(result.content).trim();
      const shown = name === "delegate_task" && !expanded ? answerIn(whole) : whole;
      const text = theme.fg(isError ? "error" : "toolOutput", printable(shown));
      return folded(brief + text, limit(expanded, TEXT_ROWS), theme);
    },
  };
}

/** How omo's tools and messages look in the conversation. */
export function registerViews(pi: ExtensionAPI, { tools }: Harness): void {
  pi.registerToolRenderer((name, next) => (tools.some((tool) => tool.name === name) ? viewOf(name) : next()));
  pi.registerEntryRenderer<string>(INFO_ENTRY, ({ data = "" }, _, theme) => new Text(theme.fg("dim", data), 1, 0));
  pi.registerMessageRenderer(NOTICE_MESSAGE, ({ content }, { expanded, outputPad }, theme) => {
    const box = new Box(outputPad, 1, (line) => theme.bg("customMessageBg", line));
    box.addChild(
      folded(
        theme.fg("customMessageText", printable(untagged(contentText(content)))),
        limit(expanded, TEXT_ROWS),
        theme,
      ),
    );
    return box;
  });
}
