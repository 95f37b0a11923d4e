import { api, type LakePreview, useLoad } from "../api";
import { count } from "../lib/text";
import { setParameters, useRoute } from "../shell/route";
import { Button, type Column, copyText, Loaded, Table, Tabs } from "../ui";
import { Joins, Unions } from "./Related";

const ROWS = 100;
const TABS = [
  { id: "rows", title: "Rows" },
  { id: "joins", title: "Joins with" },
  { id: "unions", title: "Unions with" },
] as const;

function Rows({ preview: { table, columns, sample, rows } }: { preview: LakePreview }) {
  const shown = columns.map<Column<(string | null)[]>>(({ name, numeric }, index) => ({
    title: name,
    isNumeric: numeric,
    cell: (row) => (
      <div class="sample-cell clip" title={row[index] ?? undefined}>
        {row[index]}
      </div>
    ),
  }));
  return (
    <>
      <Table label={`Rows of ${table}`} columns={shown} rows={sample} />
      {sample.length < rows && <div class="padded muted">The first {count(sample.length, "row")}.</div>}
    </>
  );
}

function Heading({ preview: { table, columns, rows, note, command } }: { preview: LakePreview }) {
  return (
    <header class="lake-title stack">
      <div>
        <h2>{table}</h2>
        <p class="muted">
          {count(rows, "row")}, {count(columns.length, "column")}
          {note && ` · ${note}`}
        </p>
      </div>
      <div class="row">
        <span class="muted">To make it a source:</span>
        <code class="clip">{command}</code>
        <Button
          icon="copy"
          look="quiet"
          label="Copy the command"
          onClick={() => void copyText(command, "the command")}
        />
      </div>
    </header>
  );
}

export function TablePage({ table }: { table: string }) {
  const { tab: wanted } = useRoute().parameters;
  const tab = TABS.find(({ id }) => id === wanted)?.id ?? "rows";
  return (
    <Loaded load={useLoad((signal) => api.getLakeTable({ table, limit: ROWS }, signal), [table])}>
      {({ preview }) => (
        <>
          <Heading preview={preview} />
          <Tabs
            label="About the table"
            tabs={TABS}
            value={tab}
            onChange={(id) => setParameters({ tab: id }, { replace: true })}
          >
            {tab === "rows" && <Rows preview={preview} />}
            {tab === "joins" && <Joins preview={preview} />}
            {tab === "unions" && <Unions table={table} />}
          </Tabs>
        </>
      )}
    </Loaded>
  );
}
