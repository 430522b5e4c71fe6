import type { ModelChoice, Rule } from "@omo/core";
import { choiceOf, refOf } from "../bridge/models.ts";
import type { HostRule, MessageModel } from "./api.ts";

export const fromHostRules = (rules: HostRule[] = []): Rule[] =>
  rules.map(({ action, ...rule }) => ({ ...rule, effect: action }));

export const toHostRules = (rules: readonly Rule[]): HostRule[] =>
  rules.map(({ effect, ...rule }) => ({ ...rule, action: effect }));

export const fromMessageModel = ({ modelID, ...model }: MessageModel): ModelChoice =>
  choiceOf({ ...model, id: modelID });

export function toMessageModel(choice: ModelChoice): MessageModel {
  const { id, ...model } = refOf(choice);
  return { ...model, modelID: id };
}
