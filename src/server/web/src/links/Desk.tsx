import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Link, LinkState } from "../api";
import { useStore } from "../lib/store";
import { setParameters, useRoute } from "../shell/route";
import { Loaded, Notices, Split } from "../ui";
import { useComparison } from "./comparisons";
import { Controls } from "./Controls";
import { decide, type Decision, decisions } from "./decisions";
import { List } from "./List";
import { Pair } from "./Pair";
import type { Queue } from "./queue";

const FETCHED_AHEAD = 3;
const LISTED_AHEAD = 20;
/** Browsers limit how often the address may change. */
const ADDRESS_MS = 400;

/** The id of the link that is shown, which the address has once one rests on it. */
function useChosen(links: Link[]): [string | undefined, (id: string | undefined) => void] {
  const wanted = useRoute().parameters.link;
  const [chosen, choose] = useState(wanted ?? links[0]?.id);
  // Past the last proposal come those that were skipped. It is kept, so that no new list changes what a key decides on.
  const id = chosen ?? links.find(({ state }) => state === "proposed")?.id;
  useLayoutEffect(() => {
    if (wanted !== undefined) choose(wanted);
  }, [wanted]);
  useLayoutEffect(() => {
    choose(id);
    if (wanted !== id) setParameters({ link: undefined }, { replace: true });
    const timer = setTimeout(() => setParameters({ link: id }, { replace: true }), ADDRESS_MS);
    return () => clearTimeout(timer);
  }, [id]);
  return [id, choose];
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
  const [id, choose] = useChosen(links);
  const [history, setHistory] = useState<Decision[]>([]);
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
    choose(link.state === "proposed" ? ahead.find(({ state }) => state === "proposed")?.id : link.id);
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
          <Notices warnings={queue.warnings} />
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
