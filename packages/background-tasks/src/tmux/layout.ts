export type Layout = "main-vertical" | "main-horizontal" | "tiled" | "even-horizontal" | "even-vertical";

export interface PaneOptions {
  layout?: Layout;
  /** The main pane's share of the window in the two `main-` layouts, in percent. */
  mainPaneSize?: number;
  /** In columns. */
  mainPaneMinWidth?: number;
  agentPaneMinWidth?: number;
  /** Where `TMUX` and `TMUX_PANE` are read from. By default, this process. */
  env?: NodeJS.ProcessEnv;
}

export interface Size {
  width: number;
  height: number;
}

/** The sizes that differ from an equal division. */
export interface Arrangement {
  main: Partial<Size>;
  /** The width of each agent's pane in the main pane's row. */
  neighbours?: { count: number; width: number };
}

export const MIN_HEIGHT = 4;
export const DEFAULTS = {
  layout: "main-vertical",
  mainPaneSize: 60,
  mainPaneMinWidth: 120,
  agentPaneMinWidth: 40,
} as const;

/** A border takes one cell. */
const share = (cells: number, panes: number): number => Math.floor((cells - panes + 1) / panes);

/** tmux's own rule for `tiled`. */
function grid(panes: number): { rows: number; columns: number } {
  const rows = Math.ceil(Math.sqrt(panes));
  return { rows, columns: rows * (rows - 1) >= panes ? rows - 1 : rows };
}

/** How the main pane and that many agents' panes share the area. Undefined when there is no room. */
export function arrange({ width, height }: Size, agents: number, options: PaneOptions): Arrangement | undefined {
  const { layout = DEFAULTS.layout, mainPaneSize = DEFAULTS.mainPaneSize } = options;
  const { mainPaneMinWidth = DEFAULTS.mainPaneMinWidth, agentPaneMinWidth = DEFAULTS.agentPaneMinWidth } = options;
  if (width < mainPaneMinWidth) return undefined;

  function inRows(rows: number, columns: number): Arrangement | undefined {
    if (share(height, rows) < MIN_HEIGHT || share(width, columns) < agentPaneMinWidth) return undefined;
    if (share(width, columns) >= mainPaneMinWidth) return { main: {} };
    const neighbours = { count: columns - 1, width: share(width - mainPaneMinWidth - 1, columns - 1) };
    return neighbours.width < agentPaneMinWidth ? undefined : { main: { width: mainPaneMinWidth }, neighbours };
  }

  switch (layout) {
    case "main-vertical": {
      const wanted = Math.max(Math.floor((width * mainPaneSize) / 100), mainPaneMinWidth);
      const main = Math.min(wanted, width - agentPaneMinWidth - 1);
      return main >= mainPaneMinWidth && share(height, agents) >= MIN_HEIGHT ? { main: { width: main } } : undefined;
    }
    case "main-horizontal": {
      const main = Math.min(Math.floor((height * mainPaneSize) / 100), height - MIN_HEIGHT - 1);
      return main >= MIN_HEIGHT && share(width, agents) >= agentPaneMinWidth ? { main: { height: main } } : undefined;
    }
    case "tiled":
      return inRows(grid(agents + 1).rows, grid(agents + 1).columns);
    case "even-horizontal":
      return inRows(1, agents + 1);
    case "even-vertical":
      return inRows(agents + 1, 1);
  }
}
