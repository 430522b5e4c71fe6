import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { type Arrangement, arrange, DEFAULTS, MIN_HEIGHT, type PaneOptions, type Size } from "./layout.ts";

/** The tmux window that omo runs in. Make one call at a time. */
export interface Window {
  /** An empty pane, which runs no program. Undefined when there is no room. */
  open(title: string): Promise<string | undefined>;
  /** Gives the space of closed panes to the rest. */
  rearrange(): Promise<void>;
}

interface Pane extends Size {
  id: string;
}

export function currentWindow(options: PaneOptions): Window {
  const { env = process.env, layout = DEFAULTS.layout, agentPaneMinWidth = DEFAULTS.agentPaneMinWidth } = options;
  const main = env.TMUX_PANE ?? "";
  const sideBySide = layout === "main-vertical" || layout === "even-horizontal";
  const opened = new Set<string>();
  /** The main pane's size before it was first split. */
  let area: Size | undefined;

  async function tmux(...commands: (string | number)[][]): Promise<string> {
    const args = commands.flatMap((command) => [";", ...command.map(String)]).slice(1);
    return (await promisify(execFile)("tmux", args, { env, timeout: 5000 })).stdout.trim();
  }

  async function survey(): Promise<{ window: Size; own: Pane; agents: Pane[]; shared: boolean }> {
    const format = "#{pane_id} #{pane_width} #{pane_height} #{window_width} #{window_height}";
    const rows = (await tmux(["list-panes", "-t", main, "-F", format])).split("\n").map((row) => row.split(" "));
    const panes = rows.map(([id = "", width, height]) => ({ id, width: Number(width), height: Number(height) }));
    const window = { width: Number(rows[0]?.[3]), height: Number(rows[0]?.[4]) };
    const agents = panes.filter(({ id }) => opened.has(id));
    const own = panes.find(({ id }) => id === main) ?? { id: main, ...window };
    return { window, own, agents, shared: panes.length > agents.length + 1 };
  }

  async function split(pane: string, across: boolean, size: (string | number)[] = []): Promise<string> {
    const id = await tmux(["split-window", "-d", across ? "-h" : "-v", ...size, "-t", pane, "-PF", "#{pane_id}", ""]);
    opened.add(id);
    return id;
  }

  /** A layout would move the user's other panes, so only the main pane's own area is divided. */
  async function splitOwnArea(
    own: Pane,
    agents: readonly Pane[],
    { main: size }: Arrangement,
  ): Promise<string | undefined> {
    const across = layout === "main-horizontal" || layout === "even-horizontal";
    const [largest] = agents.toSorted((a, b) => b.width * b.height - a.width * a.height);
    if (!largest) {
      const rest = size.width ? own.width - size.width - 1 : size.height && own.height - size.height - 1;
      return split(main, sideBySide, rest ? ["-l", rest] : []);
    }
    const fits = across ? largest.width > 2 * agentPaneMinWidth : largest.height > 2 * MIN_HEIGHT;
    return fits ? split(largest.id, across) : undefined;
  }

  async function rearrange(): Promise<void> {
    const { window, agents, shared } = await survey();
    const arrangement = agents.length > 0 && !shared && arrange(window, agents.length, options);
    if (!arrangement) return;
    const { main: size, neighbours } = arrangement;
    const resized = agents.slice(0, Math.max((neighbours?.count ?? 0) - 1, 0));
    // Each resize takes from the panes after it, so those in the main pane's row are set from left to right.
    await tmux(
      ["select-layout", "-t", main, layout],
      ...(size.width ? [["resize-pane", "-t", main, "-x", size.width]] : []),
      ...(size.height ? [["resize-pane", "-t", main, "-y", size.height]] : []),
      ...resized.map(({ id }) => ["resize-pane", "-t", id, "-x", neighbours?.width ?? 0]),
    );
  }

  async function add(): Promise<string | undefined> {
    const { window, own, agents, shared } = await survey();
    if (agents.length === 0) area = own;
    const arrangement = arrange(shared ? (area ?? own) : window, agents.length + 1, options);
    if (!arrangement) return undefined;
    if (shared) return splitOwnArea(own, agents, arrangement);
    const last = agents.at(-1);
    return last ? split(last.id, last.width > 2 * last.height) : split(main, sideBySide);
  }

  return {
    rearrange,
    async open(title): Promise<string | undefined> {
      const id = await add();
      // tmux would run `#(…)` in a title, and take a last `;` for the end of the command.
      if (id) await tmux(["select-pane", "-t", id, "-T", title.replace(/[#;]/g, " ")]);
      return id;
    },
  };
}
