import { useState } from "preact/hooks";
import { api, useLoad, type Wrapper } from "../api";
import { count } from "../lib/text";
import { Button, type Column, Loaded, Notices, Table } from "../ui";

const LIMITS = [50, 250, 1000];

type Row = (string | null)[];

function columnsOf(names: string[], rows: Row[]): Column<Row>[] {
  return names.map((title, index) => ({
    title,
    cell: (row) => (
      <div class="sample-cell clip" title={row[index] ?? undefined}>
        {row[index]}
      </div>
    ),
    isNumeric: rows.every((row) => /^-?\d+(\.\d+)?$/.test(row[index] ?? "0")),
  }));
}

export function Sample({ wrapper: { name } }: { wrapper: Wrapper }) {
  const [limit, setLimit] = useState(LIMITS[0]!);
  const read = async (signal: AbortSignal) => {
    const sample = await api.getWrapperRows({ name, limit }, signal);
    return { ...sample, isWhole: sample.rows.length < limit };
  };
  const load = useLoad(read, [name, limit], { keep: true });
  const more = LIMITS.find((larger) => larger > limit);
  return (
    <Loaded load={load}>
      {({ columns, rows, warnings, isWhole }) => (
        <>
          <Table label={`Rows of ${name}`} columns={columnsOf(columns, rows)} rows={rows} />
          <div class="stack padded">
            <Notices warnings={warnings} />
            <div class="row muted">
              {isWhole ? "All" : "The first"} {count(rows.length, "row")}, after the wrapper's steps.
              {more && !isWhole && <Button onClick={() => setLimit(more)}>Show more</Button>}
            </div>
          </div>
        </>
      )}
    </Loaded>
  );
}
