import { type Command, type PromptPlan, parseCommand } from "./command.ts";
import type { Dispatch } from "./dispatch.ts";
import { errorMessage } from "./error-message.ts";
import type { Hooks } from "./harness.ts";

export interface CommandOptions {
  /** Names to leave out. */
  disabled?: readonly string[];
  /** Gets the name of every command, disabled or not, when they are first listed. */
  onListed?(names: string[]): void;
  /** Run a command that the host passed on as plain text. True by default. */
  inPlainText?: boolean;
}

/** Lists the features' commands, and decides what becomes of each message that the user types. */
export function createPrompts(
  dispatch: Dispatch,
  { disabled = [], onListed, inPlainText = true }: CommandOptions,
): Pick<Hooks, "commands" | "beforePrompt"> {
  let listing: Promise<Map<string, Command>> | undefined;

  function byName(): Promise<Map<string, Command>> {
    listing ??= dispatch
      .collect((feature) => feature.commands?.())
      .then((lists) => {
        onListed?.(lists.flat().map(({ name }) => name));
        const enabled = lists.flat().filter(({ name }) => !disabled.includes(name));
        return new Map(enabled.map((command) => [command.name, command]));
      });
    return listing;
  }

  async function unlisted(name: string): Promise<Command | undefined> {
    if (disabled.includes(name)) throw new Error("disabled_commands switches it off.");
    return dispatch.first((feature) => feature.unlistedCommand?.(name));
  }

  return {
    commands: async () => [...(await byName()).values()],
    async beforePrompt(text, session, { asCommand, signal } = {}): Promise<PromptPlan | undefined> {
      const refusal = await dispatch.first((feature) => feature.guardPrompt?.(text, session));
      if (refusal) return { notice: refusal.deny, failed: true };
      const typed = asCommand || inPlainText ? parseCommand(text) : undefined;
      if (!typed) return undefined;
      const { name, args } = typed;
      try {
        const command = (await byName()).get(name) ?? (asCommand ? await unlisted(name) : undefined);
        return await command?.run(args, session, signal ?? new AbortController().signal);
      } catch (error) {
        return { notice: `/${name}: ${errorMessage(error)}`, failed: true };
      }
    },
  };
}
