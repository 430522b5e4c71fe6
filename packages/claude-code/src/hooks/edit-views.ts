import { existsSync } from "node:fs";
import { readText } from "@omo/config";
import type { Call } from "@omo/core";
import { type Fields, fieldsOf } from "../json-files.ts";
import type { View } from "./tool-views.ts";

type Change = { old_string: string; new_string: string };

const PATCH_SECTION = /^(?=[^\S\n]*\*\*\* (?:Add File|Update File|Delete File|Move to):)/m;
const DIFF_SECTION = /(?<![^\n])(?=diff --git )/;

/** The lines that a diff takes out and puts in, without their context. */
function changeIn(diff: string): Change {
  const lines = diff.split(/\r?\n/);
  const marked = (mark: string): string =>
    lines.flatMap((line) => (line.startsWith(mark) ? [line.slice(1)] : [])).join("\n");
  return { old_string: marked("-"), new_string: marked("+") };
}

const changeInHunks = (diff: string): Change => changeIn(diff.slice(diff.search(/^@@/m)));

/** Anchors from before an earlier edit can be placed only by the tool itself, so then the old text is unknown. */
async function replacedByAnchors(path: string, edits: readonly Fields[]): Promise<string> {
  const { applyEdits } = await import("@omo/hashline");
  try {
    const result = await applyEdits(readText(path), edits as never);
    return result.ok ? changeInHunks(result.diff).old_string : "";
  } catch {
    return "";
  }
}

/** The part of a patch, or of a diff of several files, that belongs to each of the call's actions. */
function sectionsOf({ input, change }: Call): string[] {
  const { patchText, command } = fieldsOf(input);
  const start = change ? DIFF_SECTION : PATCH_SECTION;
  return `${change?.diff ?? patchText ?? command ?? ""}`.split(start).filter((part) => start.test(part));
}

async function changeOf({ tool, input, change }: Call, path: string, section: string): Promise<Change> {
  if (change) return changeInHunks(change.path === path ? change.diff : section);
  const edits = [fieldsOf(input).edits ?? []].flat().map(fieldsOf);
  const all = (key: string): string => edits.flatMap((edit) => edit[key] ?? []).join("\n");
  if (tool === "patch") return changeIn(section);
  if (tool === "edit") return { old_string: all("oldText"), new_string: all("newText") };
  return { old_string: edits.length > 0 ? await replacedByAnchors(path, edits) : "", new_string: all("lines") };
}

/** Only a call that makes one edit to one file can take a hook's changes. */
function rewritten({ tool, input }: Call, changes: Fields): Fields | undefined {
  const own = fieldsOf(input);
  const { file_path: path = own.path, old_string: oldText, new_string, content, ...rest } = changes;
  const newText = new_string ?? content;
  if (!Array.isArray(own.edits) || Object.values(rest).some(Boolean)) return undefined;
  if (oldText === undefined && newText === undefined) return { ...own, path };
  const [edit] = own.edits;
  if (own.edits.length !== 1) return undefined;
  if (tool === "edit") {
    return { ...own, path, edits: [{ oldText: oldText ?? edit.oldText, newText: newText ?? edit.newText }] };
  }
  if (oldText !== undefined || !edit.lines) return undefined;
  return { ...own, path, edits: [{ ...edit, lines: `${newText}`.split("\n") }] };
}

/** Patches, lists of edits and any other tool that changes files look like one `Edit` for each file. */
export function editViews(call: Call): View[] {
  const sections = sectionsOf(call);
  return call.actions.flatMap((action, index): View[] => {
    if (action.kind !== "edit" && action.kind !== "write") return [];
    const creates = action.kind === "write" || (call.tool === "hashline_edit" && !existsSync(action.path));
    let change: Promise<Change> | undefined;
    const view: View = {
      names: [...(creates ? ["Write"] : []), "Edit", call.tool],
      actions: [action],
      async input(): Promise<Fields> {
        change ??= changeOf(call, action.path, sections[index] ?? "");
        const strings = await change;
        return { file_path: action.path, ...strings, ...(creates && { content: strings.new_string }) };
      },
      rewrite: (changes) => rewritten(call, changes),
    };
    return [view];
  });
}
