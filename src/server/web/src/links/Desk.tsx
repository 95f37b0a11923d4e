import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { LinkState } from "../api";
import { useStore } from "../lib/store";
import { setParameters, useRoute } from "../shell/route";
import { Loaded, Notices, Split } from "../ui";
import { useComparison } from "./comparisons";
import { Controls } from "./Controls";
import { decide, type Decision, decisions, refusals } from "./decisions";
import { List } from "./List";
import { Pair } from "./Pair";
import type { Queue } from "./queue";

const FETCHED_AHEAD = 3;
const LISTED_AHEAD = 20;
/** Browsers limit how often the address may change. */
const ADDRESS_MS = 400;

/** The id of the link that is shown, which the address follows. Null is the end of the queue. */
function useChosen(first: string | undefined): [string | null | undefined, (id: string | null) => void] {
  const wanted = useRoute().parameters.link;
  const [chosen, choose] = useState<string | null | undefined>(wanted ?? first);
  useLayoutEffect(() => {
    if (wanted !== undefined) choose(wanted);
  }, [wanted]);
  useEffect(() => {
    const timer = setTimeout(() => setParameters({ link: chosen ?? undefined }, { replace: true }), ADDRESS_MS);
    return () => clearTimeout(timer);
  }, [chosen]);
  return [chosen, choose];
}

interface DeskProps {
  queue: Queue;
  loadMore?: () => void;
  /** For when every proposal is decided. */
  done: ComponentChildren;
}

/** The list, and the link that is under review. */
export function Desk({ queue, loadMore, done }: DeskProps) {
  const { links } = queue;
  const [chosen, choose] = useChosen(links[0]?.id);
  const [history, setHistory] = useState<Decision[]>([]);
  const id = chosen ?? links.find(({ state }) => state === "proposed")?.id;
  const index = links.findIndex((link) => link.id === id);
  const ahead = links.slice(index + 1);
  const comparison = useComparison(
    id,
    ahead.slice(0, FETCHED_AHEAD).map((link) => link.id),
  );
  const link = links[index] ?? comparison.data?.link;
  useEffect(() => {
    if (ahead.length < LISTED_AHEAD) loadMore?.();
  });

  const step = (by: 1 | -1) => {
    const next = index < 0 ? links.at(by > 0 ? 0 : -1) : links[index + by];
    if (next) choose(next.id);
  };
  // Only deciding on a proposal moves on: whoever changes a decision wants to see that it took.
  const onDecide = (verdict: LinkState) => {
    if (!link) return;
    if (link.state === verdict) return step(1);
    setHistory([...history, decide(link, verdict)]);
    choose(link.state === "proposed" ? (ahead.find(({ state }) => state === "proposed")?.id ?? null) : link.id);
  };
  const made = useStore(decisions);
  const undoable = history.filter((decision) => made.includes(decision));
  const last = undoable.at(-1);
  const undo = ({ link: before, verdict }: Decision) => {
    decide({ ...before, state: verdict }, before.state);
    setHistory(undoable.slice(0, -1));
    choose(before.id);
  };

  return (
    <Split name="links" share={0.27}>
      <List queue={queue} current={id} onPick={choose} loadMore={loadMore} />
      <>
        <div class="scroll fill" key={id}>
          <Notices warnings={queue.warnings} errors={link || !id ? [] : refusals.value[id]?.errors} />
          {link ? (
            <Pair link={link} comparison={comparison} />
          ) : id ? (
            <Loaded load={comparison}>{() => null}</Loaded>
          ) : (
            done
          )}
        </div>
        <Controls link={link} onDecide={onDecide} onStep={step} onUndo={last && (() => undo(last))} />
      </>
    </Split>
  );
}
