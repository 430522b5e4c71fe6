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
