export { type FetchOptions, fetchPage, type Page } from "./fetch-page.ts";
export { type Area, areaOf, findFiles, findText, type Line, type SearchOptions, type TextQuery } from "./search.ts";
