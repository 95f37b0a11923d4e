// The tables of a release's report.
import type { ComponentChildren } from "preact";
import type { Handover, InstanceCounts, QueryImpact, QueryState, ReleaseReport, TriedRelease } from "../../api";
import { count, figure } from "../../lib/text";
import { Chip, type Column, Table } from "../../ui";
import { Changes } from "../Changes";

function Part<Row>({ title, columns, rows }: { title: string; columns: Column<Row>[]; rows: Row[] }) {
  if (rows.length === 0) return null;
  return (
    <section class="report-part">
      <h3>{title}</h3>
      <Table label={title} columns={columns} rows={rows} />
    </section>
  );
}

function counted<Row>(title: string, number: (row: Row) => number | null): Column<Row> {
  return {
    title,
    isNumeric: true,
    cell: (row) => <span class={number(row) ? "" : "muted"}>{figure(number(row))}</span>,
  };
}

function beforeAndAfter(title: string, number: (state: QueryState) => number | null): Column<QueryImpact> {
  const cell = ({ before, after, affected }: QueryImpact) =>
    affected && `${figure(number(before))} → ${figure(number(after))}`;
  return { title, isNumeric: true, cell };
}

function verdictOf({ breaks, before, after, added, removed, changed }: QueryImpact): ComponentChildren {
  if (breaks !== null)
    return (
      <Chip tone="danger" title={breaks}>
        breaks
      </Chip>
    );
  if (after.error !== null)
    return (
      <Chip tone="warning" title={after.error}>
        still fails
      </Chip>
    );

  if (before.error !== null)
    return (
      <Chip tone="success" title={before.error}>
        now works
      </Chip>
    );
  return <Chip tone="success">{added === 0 && removed === 0 && changed === 0 ? "same answer" : "works"}</Chip>;
}

const QUERIES: Column<QueryImpact>[] = [
  { title: "Query", cell: ({ query }) => query },
  { title: "Afterwards", cell: verdictOf },
  beforeAndAfter("Conjunctive queries", (state) => state.conjunctive_queries),
  beforeAndAfter("Rows", (state) => state.rows),
  counted("Added", ({ added }) => added),
  counted("Removed", ({ removed }) => removed),
  counted("Changed", ({ changed }) => changed),
  {
    title: "Features",
    cell: ({ gained, lost }) => [
      gained.map((feature) => <Chip tone="accent">gains {feature}</Chip>),
      lost.map((feature) => <Chip tone="danger">loses {feature}</Chip>),
    ],
  },
];

const INSTANCES: Column<InstanceCounts>[] = [
  { title: "Concept", cell: ({ concept }) => <Chip tone="concept">{concept}</Chip> },
  counted("In it", (row) => row.count),
  counted("New", (row) => row.new),
  counted("Only in older", (row) => row.only_in_older),
  counted("Gone", (row) => row.gone),
  counted("Overridden", (row) => row.overridden),
  { title: "Overridden in", cell: (row) => row.overridden_in.join(", ") },
];

const HANDOVERS: Column<Handover>[] = [
  { title: "From", cell: ({ from }) => from ?? "no wrapper" },
  { title: "To", cell: ({ to }) => to ?? "no wrapper" },
  {
    title: "Documents",
    cell: ({ documents }) => (
      <code>
        {documents.slice(0, 5).join(", ")}
        {documents.length > 5 && ` and ${documents.length - 5} more`}
      </code>
    ),
  },
];

/** Instances whose keys seem to have been spelt anew. */
function Twins({ instances: { concept, links, recode } }: { instances: InstanceCounts }) {
  if (links.length === 0) return null;
  return (
    <details>
      <summary>
        {count(links.length, "instance")} of {concept} may be here twice, under another key
      </summary>
      <pre class="command">{[recode, ...links.map(({ command }) => command)].filter(Boolean).join("\n")}</pre>
    </details>
  );
}

function ReleasePart({ release: { version, previous, changes, instances } }: { release: TriedRelease }) {
  return (
    <>
      {previous === null && changes.length === 0 ? (
        <p class="muted">As a first release, it has none to be compared with.</p>
      ) : (
        <Changes
          title={
            (previous ?? version) === version ? "Since the edition that it overwrites" : `Since release ${previous}`
          }
          changes={changes}
        />
      )}
      <Part title="Instances" columns={INSTANCES} rows={instances} />
      {instances.map((each) => (
        <Twins instances={each} />
      ))}
    </>
  );
}

export function WrappersRead({ report }: { report: ReleaseReport }) {
  return report.wrappers.map(({ wrapper, rows, documents, unreadable }) => (
    <p>
      <Chip tone="wrapper">{wrapper}</Chip>{" "}
      {rows === null ? "was not read" : `reads ${count(rows, "row")} from ${count(documents ?? 0, "document")}`}
      {unreadable ? `, and leaves out ${count(unreadable, "unreadable value")}.` : "."}
    </p>
  ));
}

export function Report({ report }: { report: ReleaseReport }) {
  const concerned = report.queries.filter(({ affected, after }) => affected || after.error !== null);
  const others = report.queries.filter((query) => !concerned.includes(query)).map(({ query }) => query);
  return (
    <>
      <Part title="Saved queries" columns={QUERIES} rows={concerned} />
      {others.length > 0 && <p class="muted">Not affected: {others.join(", ")}.</p>}
      {report.releases.map((release) => (
        <ReleasePart release={release} />
      ))}
      <Part title="Documents that change hands" columns={HANDOVERS} rows={report.handovers} />
    </>
  );
}

/** The report in a line. */
export function headlineOf({ status, queries, overwrites }: ReleaseReport): string {
  const broken = queries.filter(({ breaks }) => breaks !== null).length;
  if (status === "unchanged") return "This release is registered already";
  if (broken > 0) return `It would break ${count(broken, "saved query", "saved queries")}`;
  if (overwrites) return "It would overwrite another edition of this release";
  if (queries.length === 0) return "It can be registered, and there is no saved query to break";
  return queries.some(({ affected }) => affected) ? "No saved query breaks" : "No saved query is affected";
}
