import { useId } from "preact/hooks";
import { api, type Load, type Notice, type ResultDifference, useLoad, type WranglePage } from "../api";
import { count } from "../lib/text";
import { navigate, setParameters, useRoute } from "../shell/route";
import { useShortcuts } from "../shell/shortcuts";
import { Chip, EditButton, Loaded, Notices, Select, Spinner, TextInput } from "../ui";
import type { Changing } from "./changing";
import { Grid } from "./Grid";
import { lastPage, Pager, rangeOf } from "./Pager";
import type { Selection } from "./selection";

const TYPING_MS = 120;

type Page = WranglePage & { number: number; find: string | undefined };

export function useResult(name: string): Load<Page> {
  const { page = "", find } = useRoute().parameters;
  const number = /^[1-9]\d{0,11}$/.test(page) ? Number(page) : 1;
  const load = async (signal: AbortSignal) => {
    const reply = await api.getWrangleResult({ name, contains: find, ...rangeOf(number) }, signal);
    return { ...reply, number, find };
  };
  return useLoad(load, [number, find], { keep: true, delayMs: find ? TYPING_MS : 0 });
}

function Finder() {
  const { find = "" } = useRoute().parameters;
  const id = useId();
  const type = (text: string) => setParameters({ find: text || undefined, page: undefined }, { replace: true });
  useShortcuts("Wrangle", [{ keys: "/", does: "Find rows", run: () => document.getElementById(id)?.focus() }]);
  return (
    <TextInput id={id} type="search" aria-label="Find rows" placeholder="Find rows" value={find} onChange={type} />
  );
}

function Turner({ page: { number, total } }: { page: Page }) {
  const turn = (to: number) => setParameters({ page: to > 1 ? String(to) : undefined });
  useShortcuts("Wrangle", [
    number > 1 && { keys: "[", does: "The page before", run: () => turn(number - 1) },
    number < lastPage(total) && { keys: "]", does: "The next page", run: () => turn(number + 1) },
  ]);
  return <Pager page={number} total={total} unit="row" onTurn={turn} />;
}

function Summary({ difference: { changed, added, removed } }: { difference: ResultDifference }) {
  const list = () => setParameters({ tab: "changes" }, { replace: true });
  if (changed + added + removed === 0) return <Chip>The result is the same</Chip>;
  return (
    <>
      {changed > 0 && (
        <Chip tone="warning" title="List them" onClick={list}>
          {count(changed, "value")} changed
        </Chip>
      )}
      {added > 0 && <Chip tone="success">{count(added, "row")} added</Chip>}
      {removed > 0 && <Chip tone="danger">{count(removed, "row")} removed</Chip>}
    </>
  );
}

/** Each once, and without the notes, which say what the page shows anyway. */
function warningsOf(...replies: ({ warnings: Notice[] } | undefined)[]): Notice[] {
  const warnings = replies.flatMap((reply) => reply?.warnings ?? []).filter(({ kind }) => kind !== "note");
  return [...new Map(warnings.map((warning) => [warning.message, warning])).values()];
}

interface ResultProps {
  name: string;
  names: string[];
  load: Load<Page>;
  selection: Selection | undefined;
  changing: Changing;
}

export function Result({ name, names, load, selection, changing }: ResultProps) {
  const { outcome, error, isBusy } = changing;
  return (
    <section class="fill" aria-label="Result" aria-busy={isBusy || load.isLoading}>
      <div class="bar wrangle-bar">
        <Select aria-label="Wrangle" options={names} value={name} onChange={(name) => navigate("wrangle", { name })} />
        <Finder />
        <span class="row grow" role="status">
          {isBusy ? <Spinner label="Running" /> : outcome && <Summary difference={outcome.difference} />}
        </span>
        {load.data && <Turner page={load.data} />}
        <EditButton icon="refresh" title="Take in changes to the sources and the hints" onClick={changing.run}>
          Run
        </EditButton>
      </div>
      <div class="wrangle-notices">
        <Notices errors={error?.errors} warnings={warningsOf(error ?? outcome, load.data)} />
      </div>
      <Loaded load={load}>
        {(page) => (
          <Grid
            key={page.number}
            {...{ page, selection }}
            difference={outcome?.difference}
            empty={page.find ? "No row has that text." : "There are no rows."}
          />
        )}
      </Loaded>
    </section>
  );
}
