import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { compareText } from "../lib/text";
import { Icon } from "./Icon";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  isNumeric?: boolean;
  /** Lets the table sort its rows by this column. */
  sortKey?: (row: Row) => string | number;
}

export interface Sort {
  /** Its title. */
  column: string;
  isDescending: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  /** With `onSort` every column can be sorted, and the caller does it. */
  sort?: Sort;
  onSort?: (sort: Sort | undefined) => void;
  /** For a click on a row, or Enter. */
  onPick?: (row: Row) => void;
  isSelected?: (row: Row) => boolean;
  /** Shown if there are no rows. */
  empty?: ComponentChildren;
}

function sorted<Row>(rows: Row[], columns: Column<Row>[], sort?: Sort): Row[] {
  const key = columns.find((column) => column.title === sort?.column)?.sortKey;
  if (!key) return rows;
  const compare = (a: string | number, b: string | number) =>
    typeof a === "number" && typeof b === "number" ? a - b : compareText(String(a), String(b));
  return [...rows].sort((a, b) => compare(key(a), key(b)) * (sort?.isDescending ? -1 : 1));
}

/** Each click goes on: ascending, descending, unsorted. */
function Heading<Row>({ column, sort, onSort }: { column: Column<Row> } & Pick<TableProps<Row>, "sort" | "onSort">) {
  const { title, isNumeric } = column;
  const order = sort?.column !== title ? undefined : sort.isDescending ? "descending" : "ascending";
  const next = order === "descending" ? undefined : { column: title, isDescending: order === "ascending" };
  return (
    <th scope="col" class={isNumeric ? "numeric" : undefined} aria-sort={order}>
      {onSort ? (
        <button type="button" onClick={() => onSort(next)}>
          {title}
          <Icon name={order === "descending" ? "down" : "up"} size={12} />
        </button>
      ) : (
        title
      )}
    </th>
  );
}

function onRowKey(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const row = event.currentTarget;
  if (event.target !== row) return;
  if (event.key === "Enter" || event.key === " ") row.click();
  else if (event.key === "ArrowDown") (row.nextElementSibling as HTMLElement | null)?.focus();
  else if (event.key === "ArrowUp") (row.previousElementSibling as HTMLElement | null)?.focus();
  else return;
  event.preventDefault();
}

/** It scrolls within the room that it is given, under its headings. */
export function Table<Row>({ label, columns, rows, sort, onSort, onPick, isSelected, empty }: TableProps<Row>) {
  const [ownSort, setOwnSort] = useState<Sort>();
  const shown = onSort ? rows : sorted(rows, columns, ownSort);
  const tabStop = Math.max(0, isSelected ? shown.findIndex(isSelected) : 0);
  const picking = (row: Row, index: number) =>
    onPick && { tabIndex: index === tabStop ? 0 : -1, onClick: () => onPick(row), onKeyDown: onRowKey };
  return (
    <div class="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <Heading
                column={column}
                sort={onSort ? sort : ownSort}
                onSort={onSort ?? (column.sortKey && setOwnSort)}
              />
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((row, index) => (
            <tr aria-current={isSelected?.(row) || undefined} {...picking(row, index)}>
              {columns.map(({ cell, isNumeric }) => (
                <td class={isNumeric ? "numeric" : undefined}>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <div class="padded muted">{empty ?? "There are no rows."}</div>}
    </div>
  );
}
