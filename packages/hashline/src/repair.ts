type Fields = Record<string, unknown>;

/** What other edit tools call the same things. */
const FIELD_NAMES = new Map([
  ["filePath", "path"],
  ["file_path", "path"],
  ["file", "path"],
  ["pos", "at"],
  ["anchor", "at"],
  ["start", "at"],
  ["from", "at"],
  ["end", "to"],
  ["text", "lines"],
  ["content", "lines"],
]);
const OP_NAMES = new Map([
  ["append", "insert_after"],
  ["insertafter", "insert_after"],
  ["prepend", "insert_before"],
  ["insertbefore", "insert_before"],
  ["remove", "delete"],
]);
const ANCHOR_WITH_TEXT = /^\s*(\d+)\s*#\s*([a-z]+)\s*(?:[|:][^\n]*\n?)?$/i;
const TWO_ANCHORS = /^\s*(\d+#[a-z]+)\s*(?:-|\.\.)\s*(\d+#[a-z]+)\s*$/i;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function parseJson(value: unknown): unknown {
  if (typeof value !== "string") return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** Models that must fill in every field send null for those they do not want. */
function renamed(fields: Fields): Fields {
  const result: Fields = {};
  for (const key of Object.keys(fields)) {
    const name = FIELD_NAMES.get(key);
    if (fields[key] == null || key === "__proto__") continue;
    result[name !== undefined && fields[name] == null && !(name in result) ? name : key] = fields[key];
  }
  return result;
}

function repairAnchor(anchor: unknown): unknown {
  if (typeof anchor === "number") return String(anchor);
  const match = typeof anchor === "string" ? ANCHOR_WITH_TEXT.exec(anchor) : null;
  return match ? `${match[1]}#${match[2]?.toLowerCase()}` : anchor;
}

export const spansLines = (item: string): boolean => item.includes("\n") || item.endsWith("\r");

function splitLines(items: readonly string[]): readonly string[] {
  if (!items.some(spansLines)) return items;
  const terminated = items.every((item) => item.endsWith("\n"));
  return items
    .flatMap((item) => (terminated ? item.slice(0, -1) : item).split("\n"))
    .map((line) => {
      let end = line.length;
      while (line[end - 1] === "\r") end--;
      return line.slice(0, end);
    });
}

export const isLines = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((line) => typeof line === "string");

function repairLines(lines: unknown, op: unknown): unknown {
  if (typeof lines !== "string") return isLines(lines) ? splitLines(lines) : lines;
  if (lines === "" && op === "delete") return [];
  // No lines or a blank one? A list sent as JSON, or a line of JSON? Those stay as they are, to be refused.
  const ambiguous = (lines === "" && op === "replace") || (lines.startsWith("[") && isLines(parseJson(lines)));
  return ambiguous ? lines : splitLines([lines]);
}

export function repairEdit(input: unknown): unknown {
  if (!isFields(input)) return input;
  const edit = renamed(input);
  if (typeof edit.op === "string") {
    const op = edit.op.toLowerCase().replace(/[\s_-]/g, "");
    edit.op = OP_NAMES.get(op) ?? op;
  }
  const range = typeof edit.at === "string" && !edit.to ? TWO_ANCHORS.exec(edit.at) : null;
  if (range) [, edit.at, edit.to] = range;
  for (const key of ["at", "to"]) {
    if (edit[key] === "") delete edit[key];
    else if (key in edit) edit[key] = repairAnchor(edit[key]);
  }
  if ("lines" in edit) edit.lines = repairLines(edit.lines, edit.op);
  return edit;
}

export function listOfEdits(input: unknown): unknown {
  const edits = parseJson(input);
  if (isFields(edits)) return [edits];
  return Array.isArray(edits) ? edits : input;
}

function repairEdits(input: unknown): unknown {
  const edits = listOfEdits(input);
  return Array.isArray(edits) ? edits.map(repairEdit) : edits;
}

/** Mends what models get wrong in the arguments of `hashline_edit`, where there is only one way to read them. */
export function repairEditArguments(input: unknown): unknown {
  if (!isFields(input)) return input;
  const fields = renamed(input);
  const { path, ...edit } = fields;
  if ("edits" in fields) return { ...fields, edits: repairEdits(fields.edits) };
  return "op" in edit ? { path, edits: repairEdits(edit) } : fields;
}

export function repairReadArguments(input: unknown): unknown {
  if (!isFields(input)) return input;
  const fields = renamed(input);
  for (const key of ["offset", "limit"]) if (key in fields) fields[key] = parseJson(fields[key]);
  return fields;
}
