import { api, type LakeJoin, type LakePair, type LakePreview, useLoad } from "../api";
import { count, figure } from "../lib/text";
import { setParameters, useRoute } from "../shell/route";
import { Checkbox, Chip, type Column, EmptyState, Loaded, Notices, Select, Table } from "../ui";
import { hrefWith, opening } from "./address";

const LIMIT = 25;

function Share({ share }: { share: number }) {
  return (
    <span class="row lake-share">
      <meter value={share} aria-hidden="true" /> {Math.round(share * 100)}%
    </span>
  );
}

const JOINS: Column<LakeJoin>[] = [
  { title: "Table", cell: ({ table, column }) => <a href={hrefWith(opening(table, column))}>{table}</a> },
  { title: "Column", cell: ({ column }) => column },
  { title: "Shared values", cell: ({ overlap }) => figure(overlap), isNumeric: true },
  { title: "Containment", cell: ({ containment }) => <Share share={containment} /> },
];

function JoinsOn({ table, column, values }: { table: string; column: string; values?: "similar" }) {
  const find = (signal: AbortSignal) => api.getLakeJoins({ table, column, values, limit: LIMIT }, signal);
  return (
    <Loaded load={useLoad(find, [table, column, values])}>
      {({ results, warnings }) => (
        <>
          <Notices warnings={warnings} />
          <Table
            label="Joinable columns"
            columns={JOINS}
            rows={results}
            empty="No other table has any of its values."
          />
        </>
      )}
    </Loaded>
  );
}

export function Joins({ preview: { table, columns } }: { preview: LakePreview }) {
  const { column: wanted, values } = useRoute().parameters;
  const filled = columns.filter(({ distinct }) => distinct > 0);
  const likeliest = [...filled].sort((a, b) => Number(a.numeric) - Number(b.numeric) || b.distinct - a.distinct)[0];
  const column = (filled.find(({ name }) => name === wanted) ?? likeliest)?.name;
  if (column === undefined) return <EmptyState icon="table" title="The table has no values to join on" />;
  const options = filled.map(({ name, distinct }) => ({ value: name, label: `${name} (${count(distinct, "value")})` }));
  const isSimilar = values === "similar";
  return (
    <>
      <div class="bar lake-join">
        On
        <Select
          aria-label="Column to join on"
          options={options}
          value={column}
          onChange={(name) => setParameters({ column: name }, { replace: true })}
        />
        <Checkbox
          value={isSimilar}
          onChange={(isOn) => setParameters({ values: isOn ? "similar" : undefined }, { replace: true })}
        >
          Also values that are spelt alike
        </Checkbox>
      </div>
      <JoinsOn table={table} column={column} values={isSimilar ? "similar" : undefined} />
    </>
  );
}

interface Union {
  table: string;
  score: number;
  pairs: LakePair[];
}

function byTable(pairs: LakePair[]): Union[] {
  const unions: Union[] = [];
  for (const pair of pairs) {
    if (unions.at(-1)?.table !== pair.table) unions.push({ table: pair.table, score: pair.score, pairs: [] });
    unions.at(-1)!.pairs.push(pair);
  }
  return unions;
}

function Alignment({ pairs }: Pick<Union, "pairs">) {
  return (
    <div class="row wrap lake-pairs">
      {pairs.map(({ column, match, similarity, evidence }) => (
        <Chip
          tone={similarity >= 0.5 ? "attribute" : "plain"}
          title={`${Math.round(similarity * 100)}%: ${evidence ?? "little"}`}
        >
          {column === match ? column : `${column} → ${match}`}
        </Chip>
      ))}
    </div>
  );
}

const UNIONS: Column<Union>[] = [
  { title: "Table", cell: ({ table }) => <a href={hrefWith(opening(table))}>{table}</a> },
  { title: "Score", cell: ({ score }) => <Share share={score} /> },
  { title: "Aligned columns", cell: ({ pairs }) => <Alignment pairs={pairs} /> },
];

export function Unions({ table }: { table: string }) {
  return (
    <Loaded load={useLoad((signal) => api.getLakeUnions({ table, limit: LIMIT }, signal), [table])}>
      {({ results, warnings }) => (
        <>
          <Notices warnings={warnings} />
          <Table
            label="Unionable tables"
            columns={UNIONS}
            rows={byTable(results)}
            empty="No other table has a column like one of these."
          />
        </>
      )}
    </Loaded>
  );
}
