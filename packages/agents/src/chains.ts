/** A model to use when the user names none. */
export interface ChainLink {
  /** Preferred when several providers serve the model. */
  provider: string;
  id: string;
  /** The newest id of this family stands in when no provider serves `id`. */
  family: RegExp;
  variant?: string;
}

const claude = (name: string): ChainLink => ({
  provider: "anthropic",
  id: `claude-${name}-4-5`,
  family: new RegExp(`^claude-${name}-\\d[\\d.-]*$`),
});
const gemini = (name: string): ChainLink => ({
  provider: "google",
  id: `gemini-3-${name}`,
  family: new RegExp(`^gemini-[\\d.]+-${name}(-preview)?$`),
});
const openai = (id: string, family: RegExp): ChainLink => ({ provider: "openai", id, family });

const opus = claude("opus");
const sonnet = claude("sonnet");
const haiku = claude("haiku");
const pro = gemini("pro");
const flash = gemini("flash");
const gpt = openai("gpt-5.2", /^gpt-[\d.]+(-sol)?$/);
const codex = openai("gpt-5.2-codex", /^gpt-[\d.]+-codex$/);
const mini = openai("gpt-5-mini", /^gpt-[\d.]+-mini$/);
const sol = openai("gpt-5.6-sol", /^gpt-[\d.]+-sol$/);
const terra = openai("gpt-5.6-terra", /^gpt-[\d.]+-terra$/);
const glm: ChainLink = { provider: "zai", id: "glm-4.7", family: /^glm-[\d.]+$/ };

const at = (link: ChainLink, variant: string): ChainLink => ({ ...link, variant });

/** The short names that Claude Code's agent files give as `model`. */
export const FAMILY_NAMES: ReadonlyMap<string, ChainLink> = new Map(Object.entries({ opus, sonnet, haiku }));

export const AGENT_CHAINS: ReadonlyMap<string, readonly ChainLink[]> = new Map([
  ["sisyphus", [at(opus, "max"), at(codex, "medium"), pro]],
  ["hephaestus", [at(sol, "medium"), at(codex, "medium")]],
  ["prometheus", [at(opus, "max"), at(gpt, "high"), pro]],
  ["atlas", [sonnet, gpt, pro]],
  ["oracle", [at(gpt, "high"), at(opus, "max"), pro]],
  ["librarian", [glm, sonnet]],
  ["explore", [haiku, mini]],
  ["multimodal-looker", [flash, gpt, haiku]],
  ["metis", [at(opus, "max"), at(gpt, "high"), pro]],
  ["momus", [at(gpt, "medium"), opus, pro]],
  ["sisyphus-junior", [sonnet]],
]);

export const CATEGORY_CHAINS: ReadonlyMap<string, readonly ChainLink[]> = new Map([
  ["visual-engineering", [pro, at(opus, "max"), at(gpt, "high")]],
  ["ultrabrain", [at(codex, "xhigh"), at(opus, "max"), pro]],
  ["deep", [at(terra, "high"), at(codex, "medium"), at(opus, "max")]],
  ["artistry", [at(pro, "max"), at(opus, "max"), gpt]],
  ["quick", [haiku, flash]],
  ["unspecified-low", [sonnet, at(codex, "medium"), flash]],
  ["unspecified-high", [at(opus, "max"), at(gpt, "high"), pro]],
  ["writing", [flash, sonnet, gpt]],
]);
