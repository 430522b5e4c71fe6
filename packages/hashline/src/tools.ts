import { OPS } from "./edit.ts";
import { isFields, repairEditArguments, repairReadArguments } from "./repair.ts";

/** A tool as a model sees it. */
export interface ToolSpec {
  name: string;
  description: string;
  /** JSON Schema. */
  parameters: { type: "object"; properties: Record<string, object>; required: string[] };
  /** Mends arguments that models get wrong, where they can be read only one way. */
  repair(input: unknown): unknown;
}

export const editTool: ToolSpec = {
  name: "hashline_edit",
  description: [
    "Edit a file by anchors. Reads show lines as 12#ab|text, where 12#ab is the anchor.",
    "replace and delete cover `at` through `to` (omit `to` for one line). An insert with no `at` goes to the file's start (before) or end (after), and creates a missing file.",
    "`lines` is written verbatim: keep indentation, leave out anchors and unchanged neighbours.",
    "Batch a file's edits: all apply or none, and they must not overlap. Copy anchors as shown, never renumber: they stay valid after your edits. Replies show fresh ones, so do not re-read.",
  ].join("\n"),
  parameters: {
    type: "object",
    properties: {
      path: { type: "string" },
      edits: {
        type: "array",
        items: {
          type: "object",
          properties: {
            op: { type: "string", enum: [...OPS] },
            at: { type: "string" },
            to: { type: "string" },
            lines: { type: "array", items: { type: "string" } },
            literal: { type: "boolean", description: "Allow anchor-like text in lines" },
          },
          required: ["op"],
        },
      },
    },
    required: ["path", "edits"],
  },
  repair: repairEditArguments,
};

export const readTool: ToolSpec = {
  name: "hashline_read",
  description: "Read a text file with the anchors that hashline_edit needs.",
  parameters: {
    type: "object",
    properties: {
      path: { type: "string" },
      offset: { type: "integer", description: "First line, from 1" },
      limit: { type: "integer", description: "Number of lines" },
    },
    required: ["path"],
  },
  repair: repairReadArguments,
};

interface Arguments {
  path: string;
  edits?: unknown;
  offset?: number;
  limit?: number;
}

/** Checks the top level. The edits and the window are checked where they are used. */
export function argumentsOf(tool: ToolSpec, input: unknown): Arguments {
  if (!isFields(input) || typeof input.path !== "string" || input.path === "") {
    throw new Error(`${tool.name} needs "path", the file's name.`);
  }
  const unknown = Object.keys(input).find((key) => !Object.hasOwn(tool.parameters.properties, key));
  if (unknown === undefined) return input as unknown as Arguments;
  throw new Error(`${tool.name} has no "${unknown}". It takes ${Object.keys(tool.parameters.properties).join(", ")}.`);
}
