import { useState } from "preact/hooks";
import { api, useLoad, type Wrapper } from "../api";
import { count } from "../lib/text";
import { Button, type Column, Loaded, Notices, Table } from "../ui";

const LIMITS = [50, 250, 1000];

type Row = (string | null)[];

function columnsOf(names: string[], rows: Row[]): Column<Row>[] {
  return names.map((title, index) => ({
    title,
    cell: (row) => row[index],
    isNumeric: rows.every((row) => /^-?\d+(\.\d+)?$/.test(row[index] ?? "0")),
  }));
}

export function Sample({ wrapper: { name } }: { wrapper: Wrapper }) {
  const [limit, setLimit] = useState(LIMITS[0]!);
  const load = useLoad((signal) => api.getWrapperRows({ name, limit }, signal), [name, limit], { keep: true });
  const more = LIMITS.find((larger) => larger > limit);
  return (
    <Loaded load={load}>
      {({ columns, rows, warnings }) => (
        <>
          <Table label={`Rows of ${name}`} columns={columnsOf(columns, rows)} rows={rows} />
          <div class="stack padded">
            <Notices warnings={warnings} />
            <div class="row muted">
              {LIMITS.includes(rows.length) && (load.isLoading || rows.length === limit) ? "The first" : "All"}{" "}
              {count(rows.length, "row")}, as queries see them.
              {more && rows.length === limit && <Button onClick={() => setLimit(more)}>Show more</Button>}
            </div>
          </div>
        </>
      )}
    </Loaded>
  );
}
