import type { Json } from "../json-rpc.ts";

const USUAL = `
  CODEX_HOME CODEX_SQLITE_HOME CODEX_API_KEY CODEX_CA_CERTIFICATE OPENAI_API_KEY OPENAI_BASE_URL OPENAI_ORGANIZATION
  OPENAI_PROJECT HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY http_proxy https_proxy all_proxy no_proxy SSL_CERT_FILE
  SSL_CERT_DIR NODE_EXTRA_CA_CERTS DBUS_SESSION_BUS_ADDRESS DISPLAY WAYLAND_DISPLAY XDG_CACHE_HOME XDG_CONFIG_HOME
  XDG_DATA_HOME XDG_RUNTIME_DIR XDG_STATE_HOME TMUX TMUX_PANE OPENCODE_CONFIG_DIR CLAUDE_CONFIG_DIR CI DO_NOT_TRACK
  ANDROID_HOME CARGO_HOME CONDA_PREFIX DOTNET_ROOT GEM_HOME GEM_PATH GOPATH GOROOT JAVA_HOME LD_LIBRARY_PATH NVM_DIR
  PKG_CONFIG_PATH PNPM_HOME PYENV_ROOT PYTHONPATH RUSTUP_HOME VIRTUAL_ENV
  EXA_API_KEY CONTEXT7_API_KEY OMO_MCP_URL_WEBSEARCH OMO_MCP_URL_CONTEXT7 OMO_MCP_URL_GREP_APP MCP_TIMEOUT
  MCP_TOOL_TIMEOUT PLAYWRIGHT_MCP_EXECUTABLE_PATH PLAYWRIGHT_MCP_BROWSER OMO_PROFILE OPENCODE_CONFIG
  CLAUDE_CODE_STOP_HOOK_BLOCK_CAP`;

/** Codex gives a server only the variables that it names. Children need those of the provider and the toolchains. */
export function passedVariables(config: Json): string[] {
  const services: Json[] = [config.model_providers, config.mcp_servers].flatMap((table) => Object.values(table ?? {}));
  const configured = services.flatMap((service) => [
    service.env_key,
    service.bearer_token_env_var,
    ...Object.values(service.env_http_headers ?? {}),
    ...(service.env_vars ?? []).map((entry: Json) => entry.name ?? entry),
  ]);
  return [...new Set([...USUAL.trim().split(/\s+/), ...configured.filter(Boolean)])].sort();
}
