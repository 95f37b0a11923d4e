// The server's list, with this page's decisions laid over it. A decided link keeps its place, so one can go back to it.
import { useMemo, useState } from "preact/hooks";
import { api, type Link, type LinksReply, type Load, useLoad } from "../api";
import { useStore } from "../lib/store";
import { type Decision, decisions, tick } from "./decisions";
import type { Filter } from "./filter";

const PAGE = 100;
const MOST = 10_000;

type Listed = LinksReply & { askedAt: number };

export interface Queue extends Pick<LinksReply, "links" | "counts" | "warnings"> {
  /** How many more the server has. */
  unlisted: number;
}

/** The server's order. */
function byScore(a: Link, b: Link): number {
  const [one, other] = [a, b].map(({ left, right }) => `${left.name}> ${right.name}>`) as [string, string];
  return (b.score ?? 2) - (a.score ?? 2) || (one < other ? -1 : Number(one > other));
}

function overlay(listed: Listed, made: Decision[], state: Filter["state"]): Queue {
  const links = new Map(listed.links.map((link) => [link.id, link]));
  const counts = { ...listed.counts };
  for (const { link, verdict, savedAt = Infinity } of new Map(made.map((last) => [last.link.id, last])).values()) {
    const known = links.get(link.id);
    const isNews = savedAt > listed.askedAt;
    const belongs = state === "any" || state === verdict;
    if (!isNews && (known || belongs)) continue;
    if (isNews && (known || belongs)) {
      counts[(known ?? link).state]--;
      counts[verdict]++;
    }
    links.set(link.id, { ...(known ?? link), state: verdict });
  }
  const unlisted = listed.total - listed.links.length;
  return { links: [...links.values()].sort(byScore), counts, warnings: listed.warnings, unlisted };
}

/** The filter must stay the same. `loadMore` is undefined if there is no more to be had. */
export function useQueue(filter: Filter): Load<Queue> & { loadMore?: () => void } {
  const [limit, setLimit] = useState(PAGE);
  const [openedAt] = useState(tick);
  const [earlier] = useState(() => new Set(decisions.value));
  const made = useStore(decisions);
  const load = useLoad(
    async (signal) => ({ askedAt: tick(), ...(await api.getLinks({ ...filter, limit }, signal)) }),
    [limit],
    { keep: true },
  );
  const data = useMemo(() => {
    if (!load.data) return undefined;
    const { links } = load.data;
    // One that was made under another filter counts only while it is on its way, and if the link is here.
    const bears = (decision: Decision) =>
      !earlier.has(decision) ||
      ((decision.savedAt ?? Infinity) > openedAt && links.some(({ id }) => id === decision.link.id));
    return overlay(load.data, made.filter(bears), filter.state);
  }, [load.data, made]);
  const hasMore = data && data.unlisted > 0 && limit < MOST;
  const loadMore = () => !load.isLoading && setLimit(limit + PAGE);
  return { ...load, data, loadMore: hasMore ? loadMore : undefined };
}
