// The answer to one text. Another text gets another instance, so no row outlives its query.
import { api, type Notice, type Page, reloadAll, useLoad } from "../api";
import { classes, count, figure } from "../lib/text";
import { useShortcuts } from "../shell/shortcuts";
import { Button, Checkbox, EmptyState, Loaded, Notices, type Sort, Tabs, toast } from "../ui";
import { adjust, useAddress } from "./address";
import { Chart } from "./Chart";
import { Download } from "./Download";
import { Rows } from "./Rows";

const PAGE_SIZE = 100;

interface PagerProps {
  page: Page & { number: number };
  total: number | undefined;
}

function Pager({ page: { number, rows, more, form }, total }: PagerProps) {
  const go = (to: number) => adjust({ page: to > 1 ? String(to) : undefined });
  const unit = form === "graph" ? "triple" : "row";
  const offset = (number - 1) * PAGE_SIZE;
  const [back, on] = [number > 1 && (() => go(rows.length > 0 ? number - 1 : 1)), more && (() => go(number + 1))];
  useShortcuts("In the rows", [
    back && { keys: "[", does: "The page before", run: back },
    on && { keys: "]", does: "The next page", run: on },
  ]);
  if (!back && !on)
    return (
      <span role="status" class="query-count">
        {count(rows.length, unit)}
      </span>
    );
  const range = rows.length > 0 ? [offset + 1, offset + rows.length].map(figure).join("–") : "None";
  return (
    <>
      <span role="status" class="query-count">
        {range} {total === undefined ? "and more" : `of ${count(total, unit)}`}
      </span>
      <Button look="quiet" icon="left" label="The page before" keys="[" disabled={!back} onClick={back || undefined} />
      <Button look="quiet" icon="right" label="The next page" keys="]" disabled={!on} onClick={on || undefined} />
    </>
  );
}

interface AnswerProps {
  query: string;
  prefixes: Record<string, string>;
  /** The warnings about the text, which the answer's may repeat. */
  warnings: Notice[];
  /** The editor's text is no longer this one. */
  isOutdated: boolean;
}

export function Answer({ query, prefixes, warnings, isOutdated }: AnswerProps) {
  const address = useAddress();
  const number = /^[1-9]\d{0,11}$/.test(address.page ?? "") ? Number(address.page) : 1;
  const provenance = address.provenance !== undefined;
  const sort =
    address.sort === undefined ? undefined : { column: address.sort, isDescending: address.desc !== undefined };
  const sorted = { query, sort_by: sort?.column, descending: sort?.isDescending };

  const load = useLoad(
    async (signal) => {
      const page = await api.query(
        { ...sorted, provenance, offset: (number - 1) * PAGE_SIZE, limit: PAGE_SIZE },
        signal,
      );
      return { ...page, number, sort, provenance };
    },
    [number, provenance, address.sort, address.desc],
    { keep: true },
  );
  const page = load.data;
  // Counting reads every row, so the first page does not wait for it.
  const counting = useLoad(
    page?.total === null ? (signal) => api.query({ query, limit: 0, count: true }, signal) : null,
    [],
  );
  const total = page?.total ?? counting.data?.total ?? undefined;

  const onSort = (next: Sort | undefined) => {
    if (page?.provenance && next?.column === page.columns.at(-1))
      return toast("Rows can't be sorted by their provenance.", { isWarning: true });
    adjust({ sort: next?.column, desc: next?.isDescending ? "1" : undefined, page: undefined });
  };
  const canChart = !page || page.form === "rows";
  const tab = canChart && address.chart !== undefined ? "chart" : "rows";
  const content = (page: NonNullable<typeof load.data>) => {
    if (page.form === "boolean") return <EmptyState title={page.rows[0]?.[0]?.value === "true" ? "Yes" : "No"} />;
    if (tab === "chart") return <Chart request={sorted} total={total} prefixes={prefixes} />;
    const empty =
      page.number > 1
        ? "The answer ends before this page."
        : "Nothing matches. Try fewer filters, or make a column or a relation optional.";
    const hasProvenance = page.provenance && page.form === "rows";
    return <Rows key={page.number} {...{ page, prefixes, hasProvenance, onSort, empty }} sort={page.sort} />;
  };
  const tools = (
    <>
      {page && page.form !== "boolean" && tab === "rows" && <Pager page={page} total={total} />}
      {load.error && sort && <Button onClick={() => onSort(undefined)}>Do not sort</Button>}
      {(canChart || provenance) && tab === "rows" && (
        <Checkbox
          title="Show the wrappers that each row came from"
          value={provenance}
          onChange={(isOn) => adjust({ provenance: isOn ? "1" : undefined })}
        >
          Provenance
        </Checkbox>
      )}
      <Button look="quiet" icon="refresh" label="Read the sources again" onClick={reloadAll} />
      {page && !isOutdated && (
        <Download request={{ ...sorted, provenance }} form={page.form} name={address.saved ?? "answer"} />
      )}
    </>
  );
  const notes = new Map([...warnings, ...(page?.warnings ?? [])].map((notice) => [notice.message, notice]));
  return (
    <div class={classes("query-answer fill", isOutdated && "outdated")} aria-busy={load.isLoading}>
      <Tabs
        label="Forms of the answer"
        tabs={[
          { id: "rows", title: canChart ? "Rows" : "Answer" },
          ...(canChart ? [{ id: "chart", title: "Chart" }] : []),
        ]}
        value={tab}
        onChange={(id) => adjust({ chart: id === "chart" ? "auto" : undefined })}
        tools={tools}
      >
        <div class="query-warnings">
          <Notices warnings={[...notes.values()]} />
        </div>
        <Loaded load={load}>{content}</Loaded>
      </Tabs>
    </div>
  );
}
