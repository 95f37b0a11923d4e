// A page of an answer, as a table.
import type { Page, Term } from "../api";
import { prefixed } from "../lib/text";
import { type Column, IriLink, type Sort, Table } from "../ui";
import { kindOf } from "./datatypes";
import { WrapperChips } from "./Rewriting";

type Prefixes = Record<string, string>;
type Row = Page["rows"][number];

/** With a prefix if one fits, and else its last two parts. */
export function shortIri(iri: string, prefixes: Prefixes): string {
  const short = prefixed(iri, prefixes);
  if (short.length <= 28) return short;
  const tail = /[^/:#]+[/:#][^/:#]+\/?$/.exec(short)?.[0] ?? short;
  return short.length - tail.length > 8 ? `…${tail}` : short;
}

function Cell({ term, prefixes }: { term: Term | null | undefined; prefixes: Prefixes }) {
  if (!term) return <span class="query-missing" title="No value" />;
  const { type, value, datatype, "xml:lang": language } = term;
  if (type === "uri") return <IriLink iri={value}>{shortIri(value, prefixes)}</IriLink>;
  if (type === "bnode") return <span class="muted">_:{value}</span>;
  return (
    <span class="query-text" title={datatype && prefixed(datatype, prefixes)}>
      {value}
      {language && <span class="muted small"> @{language}</span>}
    </span>
  );
}

const fractionOf = (value: string) => /\.\d*$/.exec(value)?.[0].length ?? 0;

/** Numbers keep their digits, and line up on their points. */
function numberCell(terms: Term[], index: number) {
  const longest = Math.min(8, Math.max(...terms.map(({ value }) => fractionOf(value))));
  return (row: Row) => {
    const value = row[index]?.value;
    if (value === undefined) return <Cell term={null} prefixes={{}} />;
    return <span data-padding={".0000000".slice(fractionOf(value), longest)}>{value}</span>;
  };
}

function columnsOf({ columns, rows }: Page, prefixes: Prefixes, hasProvenance: boolean): Column<Row>[] {
  return columns.map((title, index) => {
    if (hasProvenance && index === columns.length - 1) {
      return { title, cell: (row) => <WrapperChips names={row[index]?.value.match(/\S+/g) ?? []} /> };
    }
    const terms = rows.flatMap((row) => row[index] ?? []);
    const isNumeric = terms.length > 0 && terms.every(({ datatype }) => kindOf(datatype) === "number");
    if (isNumeric) return { title, isNumeric, cell: numberCell(terms, index) };
    return { title, cell: (row) => <Cell term={row[index]} prefixes={prefixes} /> };
  });
}

interface RowsProps {
  page: Page;
  prefixes: Prefixes;
  hasProvenance: boolean;
  sort: Sort | undefined;
  onSort: (sort: Sort | undefined) => void;
  empty: string;
}

export function Rows({ page, prefixes, hasProvenance, ...rest }: RowsProps) {
  return <Table label="Rows" columns={columnsOf(page, prefixes, hasProvenance)} rows={page.rows} {...rest} />;
}
