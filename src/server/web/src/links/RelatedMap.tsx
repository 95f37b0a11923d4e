import { useMemo, useState } from "preact/hooks";
import { api, type RelatedPair, type TableMap, type TableTie, useLoad } from "../api";
import { GraphCanvas, type GraphModel } from "../canvas";
import { count } from "../lib/text";
import { hrefOf, setParameters, useRoute } from "../shell/route";
import { Button, Checkbox, Chip, type Column, EmptyState, Loaded, Notices, Split, Table } from "../ui";
import { scoreOf } from "./Pair";

const tieId = ({ left, right }: TableTie) => JSON.stringify([left, right]);
const pairText = ({ left, right }: RelatedPair) => (left === right ? left : `${left} ~ ${right}`);

function labelOfTie({ duplicate, attributes: [best, ...others] }: TableTie): string {
  if (duplicate || !best) return "duplicate";
  return others.length > 0 ? `${pairText(best)} +${others.length}` : pairText(best);
}

function modelOf({ tables, ties }: TableMap): GraphModel {
  return {
    nodes: tables.map(({ name, source, outlier }) => ({
      id: name,
      label: name,
      kind: "wrapper",
      note: outlier ? `of ${source}; related to no other table` : `of ${source}`,
    })),
    edges: ties.map((tie) => ({
      id: tieId(tie),
      from: tie.left,
      to: tie.right,
      kind: "link",
      label: labelOfTie(tie),
      note: `score ${scoreOf(tie)}`,
    })),
  };
}

function Tie({ tie, isOpen }: { tie: TableTie; isOpen: boolean }) {
  const columns: Column<RelatedPair>[] = [
    { title: tie.left, cell: ({ left }) => left },
    { title: tie.right, cell: ({ right }) => right },
    { title: "Score", cell: scoreOf, isNumeric: true },
  ];
  return (
    <details class="link-tie" open={isOpen}>
      <summary>
        <strong>{tie.left}</strong> and <strong>{tie.right}</strong>{" "}
        <span class="muted">
          {tie.duplicate ? "are duplicates" : `share ${count(tie.attributes.length, "attribute")}`} · {scoreOf(tie)}
        </span>
      </summary>
      <Table label={`Attributes of ${tie.left} and ${tie.right}`} columns={columns} rows={tie.attributes} />
    </details>
  );
}

const FEW_TIES = 4;

function Drawing({ map }: { map: TableMap }) {
  const [picked, pick] = useState<string>();
  const model = useMemo(() => modelOf(map), [JSON.stringify(map)]);
  const ties = map.ties.filter((tie) => !picked || [tieId(tie), tie.left, tie.right].includes(picked));
  const outliers = map.tables.filter(({ name, outlier }) => outlier && (!picked || picked === name));
  return (
    <Split name="related" share={0.64}>
      <GraphCanvas
        name="related"
        label="The map of related tables"
        model={model}
        selected={picked ? [picked] : []}
        marked={picked ? ties.map(tieId) : []}
        onPick={pick}
        hint="Click a table or a line to see which attributes mean the same."
      />
      <section class="scroll padded stack" aria-label="Ties">
        <div class="row">
          <h3 class="grow">{count(ties.length, "tie")}</h3>
          {picked && <Button onClick={() => pick(undefined)}>Show all</Button>}
        </div>
        {ties.map((tie) => (
          <Tie key={tieId(tie)} tie={tie} isOpen={ties.length <= FEW_TIES} />
        ))}
        {outliers.length > 0 && <h3>Related to no other table</h3>}
        <div class="row wrap">
          {outliers.map(({ name }) => (
            <Chip tone="wrapper">{name}</Chip>
          ))}
        </div>
      </section>
    </Split>
  );
}

export function RelatedMap() {
  const releases = useRoute().parameters.releases === "all" ? "all" : "newest";
  const load = useLoad((signal) => api.getRelated({ releases }, signal), [releases]);
  return (
    <>
      <div class="bar">
        <p class="grow muted">Which attributes mean the same, judged by their values and names, whatever they fill.</p>
        <Checkbox value={releases === "all"} onChange={(all) => setParameters({ releases: all ? "all" : undefined })}>
          Older releases too
        </Checkbox>
      </div>
      <Loaded load={load}>
        {({ map, warnings }) => (
          <>
            <div class="link-warnings">
              <Notices warnings={warnings.filter(({ kind }) => kind !== "note")} />
            </div>
            {map.tables.length > 0 ? (
              <Drawing key={releases} map={map} />
            ) : (
              <EmptyState icon="table" title="No tables to compare">
                Each wrapper that can be read is a table here. Register one under{" "}
                <a href={hrefOf("sources")}>Sources</a>.
              </EmptyState>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
