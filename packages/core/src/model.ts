export interface ModelSettings {
  variant?: string;
  temperature?: number;
  top_p?: number;
  maxTokens?: number;
  thinking?: { type: "enabled" | "disabled"; budgetTokens?: number };
  reasoningEffort?: string;
  textVerbosity?: string;
}

export interface ModelChoice {
  /** `provider/model`; the model part may hold more slashes. */
  model: string;
  variant?: string;
}

/** A model that a connected provider serves. Leave out what the host only assumes, as for a model the user defined. */
export interface ModelInfo {
  /** `provider/model`, or `provider/*` for a server that takes any id. */
  id: string;
  variants?: readonly string[];
  /** In tokens. */
  contextWindow?: number;
  maxOutputTokens?: number;
  acceptsTemperature?: boolean;
  reasons?: boolean;
}

export interface ModelError {
  message: string;
  /** The HTTP status, when the provider answered. */
  status?: number;
}

export interface Usage {
  /** Cached tokens included. */
  input: number;
  output: number;
  /** In dollars. */
  cost?: number;
}

export function splitModel(id: string): { provider: string; model: string } {
  const slash = id.indexOf("/");
  return { provider: id.slice(0, Math.max(slash, 0)), model: id.slice(slash + 1) };
}

const OVERFLOW =
  /context[ _](?:length|window|size|limit)|(?:prompt|input) is too long|too many tokens|token count.*exceeds|maximum prompt length|request_too_large|exceeded model token limit/i;

/** Whether the request was refused for its size. Providers say so only in words; a rate limit may use the same. */
export function isOverflow({ message, status }: ModelError): boolean {
  return status === 413 || (status !== 429 && OVERFLOW.test(message));
}
