import { isRecord, type Path } from "../records.ts";
import type { CommentsAt } from "./comments.ts";

export interface Member {
  /** Undefined for the item of a list. */
  key?: string;
  value: unknown;
  /** In the file that it comes from. */
  path: Path;
}

export interface Style {
  step: string;
  commentsAt: CommentsAt;
}

function printValue({ value, path }: Member, indent: string, style: Style): string {
  const nested = isRecord(value) ? Object.keys(value).length > 0 : Array.isArray(value) && value.some(isRecord);
  if (!nested)
    return Array.isArray(value) ? `[${value.map((item) => JSON.stringify(item)).join(", ")}]` : JSON.stringify(value);
  const list = Array.isArray(value);
  const members = Object.entries(value as object).map(([key, field], index) =>
    list ? { value: field, path: [...path, index] } : { key, value: field, path: [...path, key] },
  );
  return `${list ? "[" : "{"}${printMembers(members, indent + style.step, style, false)}\n${indent}${list ? "]" : "}"}`;
}

/** Each on a new line, with its comments. `more` says that other members follow. */
export function printMembers(members: readonly Member[], indent: string, style: Style, more: boolean): string {
  const lines = members.flatMap((member, index) => {
    const { above = [], beside = [] } = style.commentsAt(member.path) ?? {};
    const name = member.key === undefined ? "" : `${JSON.stringify(member.key)}: `;
    const comma = more || index < members.length - 1 ? "," : "";
    const text = `${name}${printValue(member, indent, style)}${comma}`;
    return text.includes("\n") ? [...above, ...beside, text] : [...above, [text, ...beside].join(" ")];
  });
  return lines.map((line) => `\n${indent}${line}`).join("");
}
