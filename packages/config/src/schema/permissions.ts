import * as z from "zod";
import { isRecord } from "../records.ts";
import { restricting } from "./restriction.ts";

const deny = { closed: (): string => "deny", open: "allow" };

const effect = z.lazy(() => restricting(z.enum(["allow", "ask", "deny"]), deny));

export const permissionMap = z.lazy(() =>
  restricting(
    z.union([effect, z.record(z.string(), restricting(z.union([effect, z.record(z.string(), effect)]), deny))]),
    deny,
  ),
);

/** A broken rule denies all that it could have been about, unless it was only meant to allow. */
function closedRule(bad: unknown): unknown {
  const { action, resource, effect } = isRecord(bad) ? bad : ({} as Record<string, unknown>);
  const orAll = (value: unknown): string => (typeof value === "string" ? value : "*");
  return effect === "allow" ? undefined : { action: orAll(action), resource: orAll(resource), effect: "deny" };
}

const rule = z.lazy(() =>
  restricting(
    z.strictObject({
      action: z.string().describe("A permission or a tool's name, such as `skill` or `bash`."),
      resource: z.string().describe("The skill, command, path or URL, where `*` stands for any text."),
      effect: effect.describe("What happens on a match."),
    }),
    { closed: closedRule },
  ),
);

export const permissionList = z.lazy(() => restricting(z.union([z.array(rule), permissionMap]), deny));

export const toolSelection = z.lazy(() =>
  restricting(
    z.union([
      z.record(z.string(), restricting(z.boolean(), { closed: () => false, open: true })),
      z.array(z.string()),
      z.string(),
    ]),
    { closed: () => [] },
  ),
);

export const PERMISSION_HELP =
  "Maps `edit`, `write`, `read`, `bash`, `webfetch`, `skill`, `doom_loop`, `external_directory` or a tool's name to an effect, or to `{pattern: effect}` where the last match wins. `write` defaults to `edit`.";
export const PERMISSIONS_HELP =
  "Rules in order, after those of `permission`; the last match wins. An object is read like `permission`.";
