// Public types stay apart from the internal ones, which name `Buffer` and would make users install Node's types.

export type IdLength = 2 | 4;

export interface Window {
  /** The first line, counted from 1. */
  offset?: number;
  /** How many lines. */
  limit?: number;
}

export interface ReadOptions extends Window {
  /** Stop at a whole line before the text grows past this. */
  maxBytes?: number;
}

export interface SnapshotOptions {
  /** Letters in an ID. With 2, the default, an invented anchor passes 1 time in 676. */
  idLength?: IdLength;
  /** In bytes; 2,000 by default. A longer line is cut short, and cannot be removed until it has been shown whole. */
  maxLineLength?: number;
  /** In bytes, for all snapshots together; 256 MiB by default. */
  memoryLimit?: number;
}

export interface EditHooks {
  signal?: AbortSignal;
  /** Runs before the write, and stops it by throwing. It may take long: the file is checked again afterwards. */
  approve?(change: { diff: string; creates: boolean }): Promise<void>;
  /** Runs after the write, and may change the file again. Its text is added to the reply. */
  afterWrite?(): Promise<string | undefined>;
  /** Whether the reply may show lines of the file. */
  mayShow?(): Promise<boolean>;
}
