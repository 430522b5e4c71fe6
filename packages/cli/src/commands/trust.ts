import { printable, type TrustItem } from "@omo/config";
import type { Command, Context } from "../command.ts";
import { reloaded } from "../reloaded.ts";
import { findTrustItems } from "../trust-items.ts";

const MAX_ROUNDS = 5;

function describeItem({ kind, file, runs }: TrustItem): string {
  return [printable(`${kind}, in ${file}`), ...runs.map((line) => `    ${printable(line)}`)].join("\n");
}

/** Trusting an item can bring more to light, such as the servers of a skill in a trusted folder. */
async function grant(context: Context, yes: boolean, round = 1): Promise<number> {
  const { root, trust } = context.config();
  const waiting = (await findTrustItems(context)).filter(({ trusted }) => !trusted);
  if (waiting.length === 0) {
    if (round === 1) context.print(`Nothing in ${printable(root)} is waiting for trust.`);
    return 0;
  }
  context.print([`Not trusted yet in ${printable(root)}:`, ...waiting.map(describeItem)].join("\n\n"));
  const answer = yes || (await context.confirm("\nTrust all of this?"));
  if (!answer) {
    context.warn(`These stay off.${answer === undefined ? " With no terminal to ask on, pass --yes." : ""}`);
    return 1;
  }
  trust.grant(waiting);
  context.print("\nTrusted. An item that changes asks again. Restart a running session to apply all of it.");
  return round < MAX_ROUNDS ? grant(reloaded(context), yes, round + 1) : 0;
}

async function list(context: Context, json: boolean): Promise<void> {
  const items = (await findTrustItems(context)).map(({ content: _content, ...item }) => item);
  const lines = items.map((item) => `${item.trusted ? "Trusted" : "Not trusted"}: ${describeItem(item)}`);
  if (json) context.printJson(items);
  else context.print(lines.join("\n\n") || "Nothing in this project needs trust.");
}

export const command: Command = {
  options: {
    yes: { type: "boolean", short: "y", description: "Trust what is listed without asking" },
    list: { type: "boolean", description: "List every item, trusted or not, and change nothing" },
    json: { type: "boolean", description: "The same list as JSON" },
    revoke: { type: "boolean", description: "Forget all trust in this project" },
  },
  async run({ values }, context): Promise<number> {
    const { root, trust } = context.config();
    if ([values.yes, values.revoke, values.list ?? values.json].filter(Boolean).length > 1) {
      throw new Error("Pass only one of --yes, --revoke and --list or --json.");
    }
    if (values.revoke) {
      trust.revoke();
      context.print(`Nothing in ${printable(root)} is trusted now.`);
    } else if (values.list || values.json) await list(context, Boolean(values.json));
    else return grant(context, Boolean(values.yes));
    return 0;
  },
};
