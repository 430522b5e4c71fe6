export type { Edit, EditError, EditResult, ErrorCode, Rejection } from "./edit.ts";
export { createEditor, type Editor, type EditorOptions } from "./editor.ts";
export { MAX_EDITS, MAX_FILE_BYTES, MAX_FILE_LINES } from "./limits.ts";
export type { EditHooks, ReadOptions } from "./options.ts";
export { type AnnotateOptions, type ApplyOptions, type ApplyResult, annotate, applyEdits } from "./stateless.ts";
export type { Storage } from "./storage.ts";
export { editTool, readTool, type ToolSpec } from "./tools.ts";
