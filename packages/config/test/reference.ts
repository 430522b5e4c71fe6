import { configFileSchema } from "../src/index.ts";
import { HOOKS } from "../src/names.ts";
import { agentSchema, categorySchema } from "../src/schema/agents.ts";
import { expected, formsOf, inspect } from "../src/schema/inspect.ts";

const layersOf = (schema) => {
  const inner = schema.type === "lazy" ? schema._zod.innerType : schema.def.innerType;
  return inner ? [schema, ...layersOf(inner)] : [schema];
};
const describedAs = (schema) => layersOf(schema).find((layer) => layer.description)?.description;
const code = (text) => `\`${text}\``;

function defaultOf(schema) {
  const value = layersOf(schema).find((layer) => layer.type === "default")?.def.defaultValue;
  return value === undefined ? "" : code(JSON.stringify(value).replaceAll(",", ", "));
}

/** The keys below a value, as `[suffix, schema]`. */
function childrenOf(schema) {
  return formsOf(schema).flatMap((form) => {
    if (form.type === "array") return childrenOf(form.element).map(([key, child]) => [`[]${key}`, child]);
    if (form.type === "record") return childrenOf(form.valueType).map(([key, child]) => [`.<name>${key}`, child]);
    if (form.type !== "object") return [];
    const named = Object.entries(form.shape).map(([key, child]) => [`.${key}`, child]);
    return form.def.catchall?.type === "never" ? named : [...named, [".<id>", form.def.catchall]];
  });
}

function rows(key, schema, deep = true) {
  const description = describedAs(schema);
  if (!description) throw new Error(`${key} has no description.`);
  const type = expected(schema).replace(/"([^"]+)"/g, "`$1`");
  const row = `| ${[code(key), type, defaultOf(schema), description].map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  const below = deep && !/models$/.test(key) ? childrenOf(schema) : [];
  return [row, ...below.flatMap(([suffix, child]) => rows(key + suffix, child))];
}

const table = (lines) => ["| Key | Value | Default | Meaning |", "|---|---|---|---|", ...lines].join("\n");

/** docs/config-reference.md */
export function referencePage() {
  const shallow = /^(agents?|categories|profiles|\[.*)$/;
  const top = Object.entries(configFileSchema.shape);
  const hasSection = ([key, schema]) => !shallow.test(key) && key !== "permissions" && childrenOf(schema).length > 0;
  const [agent, category] = [agentSchema, categorySchema].map((schema) => inspect(schema).core.shape);
  const fields = (shape, keep) =>
    table(
      Object.entries(shape).flatMap(([key, schema]) => (keep(key) ? rows(key, schema, key !== "permissions") : [])),
    );
  return `${[
    "# Config reference",
    "<!-- Generated from the schema by `pnpm --filter @omo/config generate`. -->",
    "Every key of `omo.jsonc`. [Configuration](configuration.md) explains the files and how they combine.",
    "## Top level",
    table(top.filter((entry) => !hasSection(entry)).flatMap(([key, schema]) => rows(key, schema, !shallow.test(key)))),
    "## `agents.<name>` and `categories.<name>`",
    "An entry of `fallback_models` or `models` is a string, or an object with `model` and the keys from `variant` to `textVerbosity`.",
    fields(agent, (key) => key in category),
    "Agents only:",
    fields(agent, (key) => !(key in category)),
    "Categories only:",
    fields(category, (key) => !(key in agent)),
    ...top.filter(hasSection).flatMap(([key, schema]) => [`## ${code(key)}`, table(rows(key, schema))]),
    "## Names for `disabled_hooks`",
    `${HOOKS.toSorted().map(code).join(", ")}.`,
  ].join("\n\n")}\n`;
}
