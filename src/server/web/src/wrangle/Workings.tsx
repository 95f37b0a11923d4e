// How good the result is, and how it was made.
import { useState } from "preact/hooks";
import { api, type Load, type ResultDifference, useLoad, type Workings } from "../api";
import { figure } from "../lib/text";
import { setParameters, useRoute } from "../shell/route";
import { type Column, Loaded, Table, Tabs } from "../ui";
import type { Outcome } from "./changing";
import { capitalized, Share, Value } from "./figures";
import { Pager, rangeOf } from "./Pager";
import { reveal } from "./selection";
import { CHANGES, MAPPINGS, MATCHES, metricColumns, RULES, TRACE, TRANSDUCERS } from "./tables";

const TABS = ["metrics", "mappings", "matches", "rules", "repairs", "trace", "transducers", "changes"] as const;

const repairColumn = (name: string, x: number): Column<(string | null)[]> => ({
  title: capitalized(name),
  cell: (row) => (name === "confidence" && row[x] ? <Share share={Number(row[x])} /> : <Value text={row[x] ?? null} />),
});

function Repairs({ name }: { name: string }) {
  const [page, setPage] = useState(1);
  const load = useLoad((signal) => api.getWrangleRepairs({ name, ...rangeOf(page) }, signal), [page], { keep: true });
  return (
    <Loaded load={load}>
      {({ columns, rows, total }) => (
        <>
          <Table
            key={page}
            label="Repairs"
            columns={columns.map(repairColumn)}
            rows={rows}
            empty="Nothing was repaired."
          />
          {total > 0 && (
            <footer class="wrangle-foot">
              <Pager page={page} total={total} unit="repair" onTurn={setPage} />
            </footer>
          )}
        </>
      )}
    </Loaded>
  );
}

/** The newest run comes first. */
function Trace({ name }: { name: string }) {
  return (
    <Loaded load={useLoad((signal) => api.getWrangleTrace({ name }, signal), [])}>
      {({ trace }) => (
        <Table
          label="Trace"
          columns={TRACE}
          rows={[...trace].sort((a, b) => b.run - a.run)}
          empty="No run is on record."
        />
      )}
    </Loaded>
  );
}

function Changes({ difference }: { difference: ResultDifference | undefined }) {
  const { changes = [], changed = 0 } = difference ?? {};
  return (
    <>
      <Table
        label="Changes"
        columns={CHANGES}
        rows={changes}
        onPick={({ row, column }) => reveal(row, column)}
        empty={difference ? "No value changed." : "The values that your next hint changes will be listed here."}
      />
      {changes.length < changed && <footer class="wrangle-foot muted">The first {figure(changes.length)}.</footer>}
    </>
  );
}

function tableOf(tab: (typeof TABS)[number], workings: Workings, outcome: Outcome | undefined) {
  const { metrics, mappings, matches, rules, transducers } = workings;
  switch (tab) {
    case "mappings":
      return (
        <Table label="Mappings" columns={MAPPINGS} rows={mappings} isSelected={({ selected }) => selected === "yes"} />
      );
    case "matches":
      return <Table label="Matches" columns={MATCHES} rows={matches} empty="No field matches a column." />;
    case "rules":
      return <Table label="Rules" columns={RULES} rows={rules} empty="No rule has been learnt." />;
    case "transducers":
      return <Table label="Transducers" columns={TRANSDUCERS} rows={transducers} />;
    default:
      return <Table label="Metrics" columns={metricColumns(outcome?.metricsBefore ?? [])} rows={metrics} />;
  }
}

interface WorkingsProps {
  name: string;
  load: Load<Workings>;
  outcome: Outcome | undefined;
}

export function WorkingsTabs({ name, load, outcome }: WorkingsProps) {
  const { tab: wanted } = useRoute().parameters;
  const tab = TABS.find((id) => id === wanted) ?? "metrics";
  const changed = outcome && figure(outcome.difference.changed);
  const tabs = TABS.map((id) => ({ id, title: capitalized(id), badge: id === "changes" ? changed : undefined }));
  const content = () => {
    if (tab === "repairs") return <Repairs name={name} />;
    if (tab === "trace") return <Trace name={name} />;
    if (tab === "changes") return <Changes difference={outcome?.difference} />;
    return (
      <Loaded key={tab} load={load}>
        {(workings) => tableOf(tab, workings, outcome)}
      </Loaded>
    );
  };
  return (
    <Tabs label="Workings" tabs={tabs} value={tab} onChange={(id) => setParameters({ tab: id }, { replace: true })}>
      {content()}
    </Tabs>
  );
}
