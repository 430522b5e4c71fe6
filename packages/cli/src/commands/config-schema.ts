import { jsonSchema } from "@omo/config/json-schema";
import type { Command } from "../command.ts";

export const command: Command = {
  run: (_args, { printJson }) => void printJson(jsonSchema()),
};
