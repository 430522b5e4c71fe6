import type { Command } from "../command.ts";

export const command: Command = {
  run: (_args, { edition, print }) => void print(edition.version),
};
