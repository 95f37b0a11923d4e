// The result as a table whose cells can be selected. The selection follows the focus.
import { useMemo } from "preact/hooks";
import type { ResultDifference, WranglePage } from "../api";
import { classes } from "../lib/text";
import { useShortcuts } from "../shell/shortcuts";
import { Value } from "./figures";
import { select, type Selection } from "./selection";

const STEPS: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLTableSectionElement }): void {
  const [step, cell] = [STEPS[event.key], event.target as HTMLTableCellElement];
  if (!step || event.altKey) return;
  const { sectionRowIndex } = cell.parentElement as HTMLTableRowElement;
  event.preventDefault();
  event.currentTarget.rows[sectionRowIndex + step[0]]?.cells[cell.cellIndex + step[1]]?.focus();
}

const focusGrid = () => document.querySelector<HTMLElement>(".wrangle-grid [tabindex='0']")?.focus();
const keyOf = (row: string, column: string | undefined) => JSON.stringify([row, column]);

/** By most of its values, since a dirty column has others too. */
function isNumeric({ rows }: WranglePage, x: number): boolean {
  const values = rows.flatMap((row) => row[x] ?? []);
  return x > 0 && values.filter((value) => /^-?\d+(\.\d+)?$/.test(value)).length > values.length / 2;
}

interface GridProps {
  page: WranglePage;
  selection: Selection | undefined;
  difference: ResultDifference | undefined;
  empty: string;
}

export function Grid({ page, selection, difference, empty }: GridProps) {
  const { columns, rows } = page;
  const numeric = useMemo(() => columns.map((_, x) => isNumeric(page, x)), [page]);
  const changes = useMemo(() => new Map(difference?.changes.map((c) => [keyOf(c.row, c.column), c])), [difference]);
  const newRows = useMemo(() => new Set(difference?.new_rows), [difference]);
  const [atY, atX] = selection?.place ?? [0, 0];
  useShortcuts("Wrangle", [
    { keys: "g", does: "Put the focus on the result", run: focusGrid },
    { keys: Object.keys(STEPS), does: "Go from cell to cell" },
  ]);

  const cell = (row: string, value: string | null, y: number, x: number) => {
    const column = x > 0 ? columns[x] : undefined;
    const change = changes.get(keyOf(row, column));
    const isChanged = change?.after === value;
    const isHere = y === atY && x === atX;
    return (
      <td
        role={x > 0 ? "gridcell" : "rowheader"}
        class={classes(numeric[x] && "numeric", isChanged && "changed")}
        title={isChanged ? `It was ${change.before ?? "empty"}` : (value ?? undefined)}
        tabIndex={isHere ? 0 : -1}
        aria-selected={isHere && selection !== undefined}
        onFocus={() => select(row, column)}
      >
        <Value text={value} />
      </td>
    );
  };
  return (
    <div class="table wrangle-grid">
      <table role="grid" aria-label="Rows">
        <thead>
          <tr>
            {columns.map((column, x) => (
              <th scope="col" class={classes(numeric[x] && "numeric")}>
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody onKeyDown={onKeyDown}>
          {rows.map((row, y) => (
            <tr key={row[0]} class={classes(newRows.has(row[0]!) && "added")}>
              {row.map((value, x) => cell(row[0]!, value, y, x))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <div class="padded muted">{empty}</div>}
    </div>
  );
}
