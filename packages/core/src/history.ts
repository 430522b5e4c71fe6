import type { Exchange } from "./call.ts";

export interface PastExchange extends Exchange {
  /** The model step that made the call, counted from 0 at the start of the request. */
  step: number;
  /** A read that showed all of its file, uncut. */
  whole?: boolean;
  /** The result holds more than text, such as an image. */
  hasMedia?: boolean;
  /** The characters of other text, such as prompts and replies, between the exchange before it and this one. */
  textBefore: number;
}

/** The request that is about to go out, as it is stored: without the replacements of earlier requests. */
export interface Outgoing {
  /** In order. A call without a result yet is left out. */
  exchanges: readonly PastExchange[];
  /** How many model steps it holds. */
  steps: number;
  /** The characters of other text after the last exchange. */
  textAfter: number;
}

/** Changes one exchange in one request. Stored history stays whole, and the call stays paired with its result. */
export interface Replacement {
  id: string;
  input?: Record<string, unknown>;
  /** Replaces the whole result. Never given for one with media. */
  text?: string;
}

export interface StoredSession {
  id: string;
  title: string;
  directory: string;
  parentId?: string;
  /** In milliseconds since 1970. */
  created: number;
  updated: number;
}

export interface StoredMessage {
  role: "user" | "assistant" | "tool";
  text: string;
  time?: number;
  /** Set on a tool's result. */
  tool?: string;
  input?: unknown;
}

/** The host's own record of conversations. */
export interface Archive {
  /** Those of the project in this folder. */
  list(directory: string): Promise<readonly StoredSession[]>;
  /** Undefined when there is no such session. Knowing its `directory` may spare the host a search. */
  read(
    id: string,
    directory?: string,
  ): Promise<{ session: StoredSession; messages: readonly StoredMessage[] } | undefined>;
}
