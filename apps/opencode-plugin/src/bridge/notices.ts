export interface Notice {
  message: string;
  level: "info" | "warning";
}

export interface Toast {
  title: string;
  message: string;
  variant: Notice["level"];
  duration: number;
}

const TOAST_MS = { info: 5_000, warning: 15_000 };
/** A server that no TUI ever joins would keep every notice. */
const MOST_WAITING = 20;

export function enqueue(waiting: Notice[], notice: Notice): void {
  if (waiting.push(notice) > MOST_WAITING) waiting.shift();
}

/** A toast replaces the one before it, so notices that come together share one. */
export function toastOf(notices: readonly Notice[]): Toast {
  const variant = notices.some(({ level }) => level === "warning") ? "warning" : "info";
  const message = notices.map((notice) => notice.message).join("\n");
  return { title: "omo", message, variant, duration: TOAST_MS[variant] };
}
