import { useEffect, useState } from "preact/hooks";
import { api, type LinkComparison, type Load, useLoad } from "../api";

const LINGER_MS = 600;

/** That of the link `id`. Those of `upcoming` are fetched ahead, and asked for again only if one lingers on them. */
export function useComparison(id: string | undefined, upcoming: string[]): Load<LinkComparison> {
  const [kept] = useState(() => new Map<string, LinkComparison | undefined>());
  const [, setArrived] = useState<string>();
  const fetchOne = async (name: string, signal?: AbortSignal) => {
    const { comparison } = await api.getLink({ name }, signal);
    kept.set(name, comparison);
    return comparison;
  };
  const early = id === undefined ? undefined : kept.get(id);
  const load = useLoad(id === undefined ? null : (signal) => fetchOne(id, signal), [id], {
    delayMs: early ? LINGER_MS : 0,
  });
  const isShown = (load.data ?? early) !== undefined;
  useEffect(() => {
    for (const name of isShown ? upcoming.filter((other) => !kept.has(other)) : []) {
      kept.set(name, undefined);
      // A failure shows when that link's turn comes.
      fetchOne(name).then(
        () => setArrived(name),
        () => undefined,
      );
    }
  }, [isShown, upcoming.join()]);
  return { ...load, data: load.error ? undefined : (load.data ?? early) };
}
