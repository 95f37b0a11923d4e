import type { Link, LinkState } from "../api";
import { type Parameters, setParameters } from "../shell/route";

export interface Filter {
  state: LinkState | "any";
  kind?: Link["kind"];
  concept?: string;
  source?: string;
}

export const STATES = ["proposed", "accepted", "rejected"] as const;

export function filterOf({ state, kind, concept, source }: Parameters): Filter {
  return {
    state: [...STATES, "any" as const].find((known) => known === state) ?? "proposed",
    kind: (["instance", "attribute"] as const).find((known) => known === kind),
    concept: concept || undefined,
    source: source || undefined,
  };
}

export const isNarrowed = ({ kind, concept, source }: Filter): boolean => Boolean(kind ?? concept ?? source);

export const setFilter = (changes: Parameters): void => setParameters({ ...changes, link: undefined });
export const clearFilter = (): void => setFilter({ kind: undefined, concept: undefined, source: undefined });
