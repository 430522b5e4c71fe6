/** Both hosts carry on in silence when a plugin fails to load. This imports nothing, since an import may be the cause. */
export function startFailure(error: unknown): string {
  const cause = (error as Error | undefined)?.message ?? String(error);
  return `omo could not start, so OpenCode runs without its agents, tools and guards: ${cause}`;
}
