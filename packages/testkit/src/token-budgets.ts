import type { HostName } from "./hosts/names.ts";

/** What omo may add to a bare host's first request by default. For the standalone, the whole request. */
export const TOKEN_BUDGETS: Record<HostName, number> = {
  opencode1: 1800,
  opencode2: 2500,
  codex: 1700,
  "codex-code-mode": 1700,
  standalone: 4800,
};
