import { basename } from "node:path";
import type { Feature } from "@omo/core";
import type { Setup } from "../setup.ts";

const BALLOON = [
  "Add-Type -AssemblyName System.Windows.Forms, System.Drawing",
  "$icon = New-Object System.Windows.Forms.NotifyIcon",
  "$icon.Icon = [System.Drawing.SystemIcons]::Information",
  "$icon.Visible = $true",
  "$icon.ShowBalloonTip(5000, $env:OMO_TITLE, $env:OMO_BODY, 'None')",
  "Start-Sleep 6",
  "$icon.Dispose()",
].join("; ");
const APPLESCRIPT = "on run {t, b}\ndisplay notification b with title t\nend run";

/** The title and body travel as arguments or variables, never inside a script. */
function notifier(title: string, body: string): string[] {
  if (process.platform === "win32") return ["powershell", "-NoProfile", "-Command", BALLOON];
  if (process.platform === "darwin") return ["osascript", "-e", APPLESCRIPT, title, body];
  return ["notify-send", "--app-name=omo", "--", title, body];
}

export function sessionNotification({ config, services: { host }, root, env }: Setup): Feature | undefined {
  if (!config.notification.force_enable && host.plugins?.some((name) => /notif/i.test(name))) return undefined;
  const title = `omo: ${basename(root)}`;

  async function show(body: string): Promise<void> {
    const { runProcess } = await import("@omo/core/process");
    const options = { env: { ...env, OMO_TITLE: title, OMO_BODY: body }, signal: AbortSignal.timeout(15_000) };
    // A machine without a desktop has no notifier, and needs none.
    await runProcess(notifier(title, body), options).catch(() => {});
  }

  return {
    name: "session-notification",
    onEvent({ type }, session): void {
      const isDone = type === "idle" && session.ancestors.length === 0;
      if ((isDone || type === "asking") && host.attended?.(session)) void show(isDone ? "Done" : "Needs your answer");
    },
    onStop({ why }, session): void {
      if (why === "error" && session.ancestors.length === 0 && host.attended?.(session))
        void show("Stopped on an error");
    },
  };
}
