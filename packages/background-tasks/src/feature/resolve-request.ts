import type { Session, Team } from "@omo/core";
import { hasEnded, type TaskRecord } from "../record.ts";
import type { Tasks } from "../tasks.ts";
import type { DelegateInput } from "./inputs.ts";

export function targetOf(input: DelegateInput, earlier: TaskRecord | undefined): Parameters<Team["assign"]>[1] {
  if (!input.prompt.trim()) throw new Error("The prompt is empty.");
  if (earlier) return earlier.category ? { category: earlier.category } : { agent: earlier.agent };
  if (input.category && input.subagent_type) throw new Error("Set either category or subagent_type, not both.");
  if (input.category) return { category: input.category.trim() };
  if (input.subagent_type) return { agent: input.subagent_type.trim() };
  throw new Error("Set category or subagent_type.");
}

/** The last task of the child that `id` names, by its session or by any of its tasks. It may never have begun. */
export function lastTaskOf(tasks: Tasks, id: string, caller: Session, project: string): TaskRecord {
  const named = tasks.get(id);
  const session = named ? named.session : id;
  const isLast = (task: TaskRecord): boolean => task.session === session;
  const last = session ? (tasks.list(caller.id).findLast(isLast) ?? tasks.list().findLast(isLast)) : named;
  if (last?.project !== project) throw new Error(`There is no child "${id}" in this project to continue.`);
  return last;
}

export function requireIdle(task: TaskRecord | undefined): void {
  if (task && !hasEnded(task)) {
    throw new Error(`That child is still at work on task ${task.id}. Wait for its result, or cancel it.`);
  }
}

export function titleOf({ description, prompt }: DelegateInput): string {
  const words = (description?.trim() || prompt.trim()).slice(0, 200).replace(/\s+/g, " ");
  const letters = [...words];
  return letters.length > 60 ? `${letters.slice(0, 59).join("")}…` : words;
}
