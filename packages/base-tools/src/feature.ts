import type { Feature, Services } from "@omo/core";
import { questionFeature } from "./question.ts";
import { type SearchToolOptions, searchTools } from "./search-tools.ts";
import { todosFeature } from "./todos.ts";
import { webfetchTool } from "./webfetch-tool.ts";

export interface BaseToolsOptions extends SearchToolOptions {
  todosFolder: string;
}

/** Those of `grep`, `glob`, `webfetch`, `todowrite` and `question` that the host lacks. */
export function baseTools(services: Pick<Services, "host" | "emit">, options: BaseToolsOptions): Feature[] {
  const { host } = services;
  const lacks = (name: string): boolean => host.lacks.includes(name);
  return [
    { name: "base-tools", tools: [...searchTools(options), webfetchTool()].filter(({ name }) => lacks(name)) },
    ...(lacks("todowrite") ? [todosFeature(services, options.todosFolder)] : []),
    ...(lacks("question") && host.question ? [questionFeature(host)] : []),
  ];
}
