import type { Tool } from "@omo/core";
import type { Site } from "../bridge/bridge.ts";
import { hostCall, skillShown } from "../bridge/calls.ts";
import { format } from "../bridge/format.ts";
import type { Lent } from "../bridge/link.ts";
import { promptFor } from "../bridge/permissions.ts";
import { currentServices } from "../bridge/services.ts";
import { permissionOf } from "../bridge/tool-rules.ts";
import { guardHostCall, omoTool, reviseHostResult, runOmoTool, shellEnv } from "../bridge/tools.ts";
import type { ToolInfo } from "./api.ts";
import { textOf } from "./history.ts";
import type { Instance } from "./link.ts";

/** These always check `edit` before they write, and that prompt shows the diff. */
const EDITORS = ["edit", "write", "patch"];

export async function hookTools(site: Site, { context, audience, permissions }: Instance): Promise<void> {
  const { harness, link, conversations } = site;

  function define(tool: Tool): ToolInfo {
    return {
      name: tool.name,
      description: tool.description,
      input: tool.parameters,
      options: { codemode: false, permission: permissionOf(link.dialect, { tool: tool.name, like: tool.like }) },
      async execute(input, { sessionID, messageID, id, signal }): ReturnType<ToolInfo["execute"]> {
        const services = currentServices();
        const conversation = await conversations.of(sessionID);
        const lent: Lent = {
          ...permissions.lend(link, conversation, signal, { messageID, callID: id }),
          // The host has no language servers, so there is nothing to report.
          afterEdit: (path) =>
            format(services, "v2/Formatter", path, signal).then(
              () => undefined,
              () => undefined,
            ),
        };
        const { text, change } = await runOmoTool(site, conversation, { id, tool, input }, lent);
        if (change) return { content: text, metadata: { files: [{ file: change.path, patch: change.diff }] } };
        // The TUI shows a call of `skill` as loading until it has a name.
        return { content: text, ...(tool.name === "skill" && { metadata: { name: skillShown(input) } }) };
      },
    };
  }

  await context.tool.transform((editor) => {
    for (const tool of harness.tools) editor.add(define(tool));
  });

  await context.shell.hook("create.before", async ({ env }) => void Object.assign(env, await shellEnv(site)));

  await context.tool.hook("execute.before", async (event) => {
    const { tool, sessionID, messageID, id, input } = event;
    const conversation = await conversations.of(sessionID);
    if (!conversation.parent) await audience.flush(sessionID);
    const ours = omoTool(site, tool);
    // The host validates the arguments next.
    if (ours?.repair) event.input = ours.repair(input);
    if (ours) return;
    const { call, question } = await guardHostCall(site, conversation, { id, name: tool, input });
    event.input = call.input;
    if (!question) return;
    if (EDITORS.includes(call.tool)) return permissions.raise(conversation, id, "edit", question);
    await permissions.ask(conversation, promptFor(link, question, call.actions), question, { messageID, callID: id });
  });

  await context.tool.hook("execute.after", async (event) => {
    const { tool, sessionID, id, input } = event;
    const conversation = await conversations.of(sessionID);
    permissions.callEnded(conversation, id);
    if (omoTool(site, tool)) return;
    const call = hostCall(link.dialect, id, tool, input, conversation.session.cwd);
    const result =
      event.status === "error"
        ? { text: event.error.message, failed: true }
        : { text: textOf(event.result.content ?? event.result.output) };
    const text = await reviseHostResult(site, conversation, call, result);
    if (text === undefined) return;
    if (event.status === "error") return void Object.defineProperty(event.error, "message", { value: text });
    const { content } = event.result;
    const media = Array.isArray(content) ? content.filter(({ type }) => type !== "text") : [];
    event.result = { ...event.result, content: [{ type: "text", text }, ...media] };
  });
}
