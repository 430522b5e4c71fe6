import type { Arguments, Context, Option } from "../command.ts";

export interface InstallJob<Receipt> extends Pick<Arguments, "values"> {
  /** The lasting copy of the package, for the host to load. */
  folder: string;
  /** From the last install, if there was one. */
  earlier?: Receipt;
  /** The user wants oh-my-openagent taken out of the host. */
  replaceIncumbent: boolean;
  /** True when the flag was given. Otherwise the user is asked, and with nobody to ask it is false. */
  consent(question: string, flag: string): Promise<boolean>;
}

/** The part of `install` and `uninstall` that knows a host. It prints what it does. */
export interface Installer<Receipt = unknown> {
  /** The host's name, as users know it. */
  host: string;
  /** The package that is running. */
  packageFolder: string;
  options?: Readonly<Record<string, Option>>;
  /** Validates the stored record of what `register` changed, as a zod schema does. */
  receipt: { parse(stored: unknown): Receipt };
  /** Where oh-my-openagent is registered, if it is. */
  incumbent(context: Context): Promise<string | undefined>;
  /** Repeatable. The receipt covers earlier installs too. */
  register(job: InstallJob<Receipt>, context: Context): Promise<Receipt>;
  /** Takes back exactly that, and restores the incumbent. `folder` is removed next, so nothing may still load it. */
  unregister(receipt: Receipt | undefined, context: Context, folder: string): Promise<void>;
}
