import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { api, type LinksReply, useGraph, useLoad } from "../api";
import { compareText, figure } from "../lib/text";
import { Select } from "../ui";
import { type Filter, setFilter, STATES } from "./filter";

const TITLES = { proposed: "Proposed", accepted: "Accepted", rejected: "Rejected", any: "All" };

interface ChoiceProps {
  name: "kind" | "concept" | "source";
  filter: Filter;
  options?: string[];
}

/** After a choice by mouse it lets go of the focus, which would take the review's keys. */
function Choice({ name, filter, options = [] }: ChoiceProps) {
  const clicked = useRef<HTMLElement>();
  const value = filter[name] ?? "";
  const choose = (chosen: string) => {
    clicked.current?.blur();
    setFilter({ [name]: chosen || undefined });
  };
  return (
    <Select
      aria-label={`Filter by ${name}`}
      value={value}
      options={[{ value: "", label: `Any ${name}` }, ...new Set([...options, value].filter(Boolean))]}
      onChange={choose}
      onPointerDown={(event) => (clicked.current = event.currentTarget)}
      onBlur={() => (clicked.current = undefined)}
      onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
    />
  );
}

interface FiltersProps {
  filter: Filter;
  counts: LinksReply["counts"] | undefined;
  children: ComponentChildren;
}

export function Filters({ filter, counts, children }: FiltersProps) {
  const concepts = useGraph().data?.concepts.map(({ name }) => name);
  const sources = useLoad((signal) => api.getSources({}, signal), []).data?.sources.map(({ name }) => name);
  return (
    <div class="bar link-filters">
      <div class="link-states" role="group" aria-label="Filter by state">
        {[...STATES, "any" as const].map((state) => (
          <button type="button" aria-pressed={state === filter.state} onClick={() => setFilter({ state })}>
            {TITLES[state]} {counts && state !== "any" && <span class="badge">{figure(counts[state])}</span>}
          </button>
        ))}
      </div>
      <Choice name="kind" filter={filter} options={["instance", "attribute"]} />
      <Choice name="concept" filter={filter} options={concepts?.sort(compareText)} />
      <Choice name="source" filter={filter} options={sources} />
      <span class="grow" />
      {children}
    </div>
  );
}
