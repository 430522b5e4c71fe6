import type { Cell, Table } from "../frame/index.ts";

/** A table that is filled cell by cell. */
export interface Sheet {
  set(row: string, column: string, cell: Cell): void;
  rows(): Table["rows"];
}

export function sheet(heading: string): Sheet {
  const rows = new Map<string, Table["rows"][number]>();
  return {
    set: (row, column, cell) => void rows.set(row, { [heading]: row, ...rows.get(row), [column]: cell }),
    rows: () => [...rows.values()],
  };
}
