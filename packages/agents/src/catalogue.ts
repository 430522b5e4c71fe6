import { type ModelInfo, splitModel } from "@omo/core";
import type { ChainLink } from "./chains.ts";

/** Looks models up among those that the connected providers serve. */
export interface Catalogue {
  info(id: string): ModelInfo | undefined;
  hasProvider(provider: string): boolean;
  /** The full id for `provider/model` or for a bare id. */
  locate(id: string): string | undefined;
  bestOf(link: ChainLink): string | undefined;
}

/** Gateways put a vendor before the name, and write `4.5` for `4-5`. */
const plainName = (id: string): string => id.slice(id.lastIndexOf("/") + 1).toLowerCase();
const sameName = (a: string, b: string): boolean => a.replaceAll(".", "-") === b.replaceAll(".", "-");

/** A release date is no part of the version: `sonnet-4-20250514` is older than `sonnet-4-5`. */
function versionOf(id: string): number {
  const [major = 0, minor = 0] = (plainName(id).match(/\d+/g) ?? []).filter((part) => part.length < 4).map(Number);
  return major * 1000 + minor;
}

/** `home` is the provider in use, which is known to work and so wins a tie. */
export function createCatalogue(models: readonly ModelInfo[], home?: string): Catalogue {
  const ids = models.map(({ id }) => id);
  const takesAnyId = (id: string): boolean => ids.includes(`${splitModel(id).provider}/*`);
  const providerOf = (id: string): string => splitModel(id).provider;

  function preferred(among: readonly string[], vendor?: string): string | undefined {
    return among.find((id) => providerOf(id) === home) ?? among.find((id) => providerOf(id) === vendor) ?? among[0];
  }

  return {
    info: (id): ModelInfo | undefined => models.find((model) => model.id === id),
    hasProvider: (provider): boolean => provider === home || ids.some((id) => providerOf(id) === provider),
    locate(wanted): string | undefined {
      const matches = wanted.includes("/")
        ? ids.filter((id) => id.toLowerCase() === wanted.toLowerCase())
        : ids.filter((id) => plainName(id) === wanted.toLowerCase());
      return matches.includes(wanted) || takesAnyId(wanted) ? wanted : preferred(matches);
    },
    bestOf({ id: wanted, family, provider }): string | undefined {
      const exact = ids.filter((id) => sameName(plainName(id), wanted));
      if (exact.length > 0) return preferred(exact, provider);
      const relatives = ids.filter((id) => family.test(plainName(id))).sort((a, b) => a.length - b.length);
      const newest = Math.max(...relatives.map(versionOf));
      return preferred(
        relatives.filter((id) => versionOf(id) === newest),
        provider,
      );
    },
  };
}
