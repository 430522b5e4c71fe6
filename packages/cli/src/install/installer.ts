import type { Arguments, Context } from "../command.ts";

export interface InstallJob<Receipt> extends Pick<Arguments, "values"> {
  /** The lasting copy of the package, for the host to load. */
  folder: string;
  /** From the last install, if there was one. */
  earlier?: Receipt;
  /** The user wants oh-my-openagent taken out of the host. */
  replaceIncumbent: boolean;
  /** True when the flag was given. Otherwise the user is asked, and with nobody to ask it is undefined. */
  consent(question: string, flag: string): Promise<boolean | undefined>;
}

/** The part of `install` and `uninstall` that knows a host. It prints what it does. */
export interface Installer<Receipt = unknown> {
  /** Validates the stored record of what `register` changed, as a zod schema does. */
  receipt: { parse(stored: unknown): Receipt };
  /** Where oh-my-openagent is registered, if it is. */
  incumbent(context: Context): Promise<string | undefined>;
  /** Repeatable. The receipt covers earlier installs too. */
  register(job: InstallJob<Receipt>, context: Context): Promise<Receipt>;
  /** Takes back exactly that, and restores the incumbent. `folder` is removed next, so nothing may still load it. */
  unregister(receipt: Receipt | undefined, context: Context, folder: string): Promise<void>;
}
