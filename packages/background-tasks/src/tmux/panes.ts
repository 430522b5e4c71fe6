import { spawn } from "node:child_process";
import { PassThrough } from "node:stream";
import type { SessionEvent } from "@omo/core";
import { printable } from "../printable.ts";
import { hasEnded, type TaskRecord } from "../record.ts";
import type { PaneOptions } from "./layout.ts";
import { currentWindow } from "./window.ts";

export interface Panes {
  /** A task listener: opens a pane when the task begins, writes its output there, and closes it at the end. */
  show(task: TaskRecord, event?: SessionEvent): void;
  close(): Promise<void>;
}

/** Copies its input to a pane, then removes the pane. The input also ends when omo is killed, so nothing is left. */
const FEED = 'tmux display-message -I -t "$1"; tmux kill-pane -t "$1"';

export function createPanes(options: PaneOptions, onError: (error: unknown) => void): Panes {
  const window = currentWindow(options);
  const feeds = new Map<string, { input: PassThrough; gone: Promise<unknown> }>();
  let queue = Promise.resolve();

  function enqueue(work: () => Promise<void>): void {
    queue = queue.then(work).catch(onError);
  }

  function open({ id, description, category, agent, model }: TaskRecord): void {
    const title = printable(`${category ?? agent}: ${description}`);
    const feed = { input: new PassThrough(), gone: Promise.resolve<unknown>(undefined) };
    feeds.set(id, feed);
    feed.input.write(`\x1b[1m${title}\x1b[0m\n\x1b[2m${printable(`${id} ${model ?? ""}`)}\x1b[0m\n\n`);
    enqueue(async () => {
      const pane = feed.input.writableEnded ? undefined : await window.open(title);
      if (!pane) return void feed.input.resume();
      // Detached, so that a signal to omo's process group leaves it time to remove the pane.
      const child = spawn("sh", ["-c", FEED, "omo-task-pane", pane], {
        env: options.env,
        stdio: ["pipe", "ignore", "ignore"],
        detached: true,
      });
      feed.gone = new Promise((resolve) => child.on("close", resolve).on("error", resolve));
      // The user may close the pane first.
      feed.input.pipe(child.stdin).on("error", () => feed.input.resume());
      await window.rearrange();
    });
  }

  function end(id: string): void {
    const feed = feeds.get(id);
    if (!feed) return;
    feeds.delete(id);
    feed.input.end();
    enqueue(async () => {
      await feed.gone;
      await window.rearrange();
    });
  }

  return {
    show(task, event): void {
      if (hasEnded(task)) end(task.id);
      else if (task.status === "running" && !feeds.has(task.id)) open(task);
      const input = feeds.get(task.id)?.input;
      if (event?.type === "output" && event.text) input?.write(printable(event.text));
      if (event?.type === "tool-start") input?.write(`\n\x1b[2m> ${printable(event.tool)}\x1b[0m\n`);
    },
    close(): Promise<void> {
      for (const id of feeds.keys()) end(id);
      return queue;
    },
  };
}
