import { isOpenTodo, type Session, sessionState, type Todo } from "@omo/core";
import { fill } from "./fill.ts";
import type { Goal, Workflow } from "./goal.ts";
import roundPrompt from "./prompts/todos-round.md";

const MOST_LISTED = 20;

export function todoWorkflow(): Workflow & { goal: Goal; mark(session: Session): string } {
  const lists = sessionState<{ todos: readonly Todo[] }>(() => ({ todos: [] }));
  const open = (session: Session): Todo[] => lists.of(session).todos.filter(isOpenTodo);

  return {
    mark: (session) => JSON.stringify(lists.of(session).todos),
    goal: {
      label: "the todo list",
      unasked: true,
      isOpen: (session) => open(session).length > 0,
      async next({ session }): Promise<string> {
        const todos = open(session).map(({ content }) => `- ${content}`);
        return fill(roundPrompt, { count: todos.length, todos: todos.slice(0, MOST_LISTED).join("\n") });
      },
    },
    feature: {
      name: "todos",
      onEvent(event, session): void {
        if (event.type === "todos") lists.of(session).todos = event.todos;
        else if (event.type === "closed") lists.forget(session);
      },
    },
  };
}
