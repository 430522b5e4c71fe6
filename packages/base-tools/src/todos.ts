import { rmSync } from "node:fs";
import { join } from "node:path";
import {
  defineStore,
  defineTool,
  type Feature,
  isOpenTodo,
  type Services,
  type Session,
  type ToolResult,
} from "@omo/core";
import * as z from "zod";

/** `todowrite`. A user's list is kept in `folder` while it has open items, and announced again on a resume. */
export function todosFeature({ emit }: Pick<Services, "emit">, folder: string): Feature {
  const list = z.object({
    todos: z.array(
      z.object({ content: z.string(), status: z.enum(["pending", "in_progress", "completed", "cancelled"]) }),
    ),
  });
  const store = defineStore(1, list);
  const fileOf = ({ id }: Session): string => join(folder, `${encodeURIComponent(id)}.json`);
  const announced = new Set<string>();

  const tool = defineTool({
    name: "todowrite",
    description: "Replace your todo list. For work of several steps.",
    readOnly: true,
    input: list,
    async run({ todos }, { session }): Promise<ToolResult> {
      const open = todos.filter(isOpenTodo).length;
      if (open === 0) rmSync(fileOf(session), { force: true });
      else if (session.ancestors.length === 0) store.write(fileOf(session), { todos }, { fsync: false });
      emit({ type: "todos", todos }, session);
      return { text: `${open} of ${todos.length} open.` };
    },
  });

  return {
    name: "todowrite",
    tools: [tool],
    onEvent(event, session): void {
      if (event.type === "todos") announced.add(session.id);
      if (event.type === "closed") announced.delete(session.id);
      // A host that restores the list from its own history knows better, as after going back to an earlier message.
      const kept =
        event.type === "opened" && event.resumed && !announced.has(session.id) && store.read(fileOf(session));
      if (kept) emit({ type: "todos", todos: kept.todos }, session);
    },
  };
}
