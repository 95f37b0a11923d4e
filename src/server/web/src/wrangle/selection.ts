import type { WranglePage } from "../api";
import { type Parameters, setParameters } from "../shell/route";

/** A value of the result, or without `column` a whole row. */
export interface Selection {
  row: string;
  column: string | undefined;
  value: string | null;
  /** Its row and column on the page, where column 0 has the ids. */
  place: [number, number];
}

/** What the address names, if that is on this page. */
export function selectionOf({ columns, rows }: WranglePage, { row, column }: Parameters): Selection | undefined {
  const y = rows.findIndex(([id]) => id === row);
  const x = column === undefined ? 0 : columns.indexOf(column, 1);
  if (row === undefined || y < 0 || x < 0) return undefined;
  return { row, column, value: rows[y]![x] ?? null, place: [y, x] };
}

export const select = (row: string, column?: string): void => setParameters({ row, column }, { replace: true });

/** For a row that may be on another page. */
export const reveal = (row: string, column?: string): void =>
  setParameters({ row, column, find: row, page: undefined });

export const focusSelection = (): void =>
  document.querySelector<HTMLElement>(".wrangle-grid [aria-selected=true]")?.focus();
