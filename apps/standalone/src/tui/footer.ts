import { homedir } from "node:os";
import type { AgentSession, Theme } from "@earendil-works/pi-coding-agent";
import {
  formatCwdForFooter,
  formatTokens,
} from "@earendil-works/pi-coding-agent/modes/interactive/components/footer.js";
import { parseColor, truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";
import type { UserConversation } from "../engine/user-conversation.ts";
import { oneLine } from "../printable.ts";
import { formatCost } from "./task-board.ts";
import type { Screen } from "./terminal-user.ts";

const GAP = 2;
const FULL_PERCENT = 80;

/** Two texts at the two ends of a line, of which the first gives way. */
function spread(left: string, right: string, width: number): string {
  const kept = truncateToWidth(left, Math.max(width - visibleWidth(right) - GAP, 0), "…");
  const padding = " ".repeat(Math.max(width - visibleWidth(kept) - visibleWidth(right), 0));
  return truncateToWidth(kept + padding + right, width, "…");
}

function whoIsWorking({ agent, session, pi }: UserConversation, theme: Theme): string {
  const { name, color } = agent();
  const { model } = session();
  return [
    theme.style(`● ${oneLine(name)}`, { bold: true, fg: color ? parseColor(color) : "accent" }),
    model ? oneLine(model) : theme.fg("warning", "no model: /login"),
    ...(model && pi.thinkingLevel !== "off" ? [theme.fg("muted", pi.thinkingLevel)] : []),
  ].join(theme.fg("dim", " · "));
}

function spending(pi: AgentSession, theme: Theme): string {
  const { tokens, cost, contextUsage } = pi.getSessionStats();
  if (tokens.total === 0) return "";
  const percent = contextUsage?.percent ?? 0;
  const context = `${Math.round(percent)}% of ${formatTokens(contextUsage?.contextWindow ?? 0)}`;
  const used = [`↑${formatTokens(tokens.total - tokens.output)} ↓${formatTokens(tokens.output)}`, formatCost(cost)];
  const spent = theme.fg("dim", `${used.filter(Boolean).join(" · ")} · `);
  return spent + theme.fg(percent >= FULL_PERCENT ? "warning" : "dim", context);
}

/** The agent and its model, then the folder and what the session has used, its children included. */
export function showFooter({ ui, conversation }: Screen): void {
  const { pi } = conversation;
  ui.setFooter((tui, _, data) => {
    // Adding up reads the whole history, and the footer is drawn at every key.
    let counted = { at: "", text: "" };
    return {
      render(full): string[] {
        const { theme } = ui;
        const width = full - GAP;
        const at = `${pi.sessionManager.getLeafId()} ${pi.model?.contextWindow}`;
        if (counted.at !== at) counted = { at, text: spending(pi, theme) };
        const who = whoIsWorking(conversation, theme);
        const keys = theme.fg("dim", "tab agent · ctrl+l model");
        const branch = data.getGitBranch();
        const place = [formatCwdForFooter(conversation.session().cwd, homedir()), branch && `(${branch})`];
        const statuses = [...data.getExtensionStatuses().values()].join(" ").replace(/\s+/g, " ");
        return [
          spread(who, visibleWidth(who + keys) + GAP <= width ? keys : "", width),
          spread(theme.fg("dim", oneLine([...place, pi.sessionName].join(" "))), counted.text, width),
          ...(statuses ? [truncateToWidth(statuses, width, "…")] : []),
        ].map((line) => ` ${line}`);
      },
      invalidate(): void {
        counted.at = "";
      },
      dispose: data.onBranchChange(() => tui.requestRender()),
    };
  });
}
