import type { LinksReply } from "../api";
import { count } from "../lib/text";
import { Button, EditButton, EmptyState } from "../ui";
import { clearFilter, type Filter, isNarrowed, setFilter, STATES } from "./filter";

interface EmptyProps {
  filter: Filter;
  counts: LinksReply["counts"];
  onPropose: () => void;
}

/** There is no link to show, or none is left to decide. */
export function Empty({ filter, counts, onPropose }: EmptyProps) {
  const others = STATES.filter((state) => counts[state] > 0).map((state) => (
    <Button onClick={() => setFilter({ state })}>Show {count(counts[state], `${state} link`)}</Button>
  ));
  const widen = isNarrowed(filter) && <Button onClick={clearFilter}>Clear the filters</Button>;
  if (others.length > 0 && (filter.state === "proposed" || filter.state === "any")) {
    return (
      <EmptyState icon="check" title="Nothing is left to review" actions={[others, widen]}>
        Queries now join through the accepted links. Proposing again may find more, since those are evidence too.
      </EmptyState>
    );
  }
  if (others.length > 0)
    return <EmptyState icon="link" title={`No link is ${filter.state}`} actions={[others, widen]} />;
  const propose = (
    <EditButton look="primary" icon="search" onClick={onPropose}>
      Propose links
    </EditButton>
  );
  return (
    <EmptyState icon="link" title={widen ? "No link passes these filters" : "No links yet"} actions={[propose, widen]}>
      Two sources rarely share keys. Lavish can find which of their instances are the same, and which feature an
      attribute should fill, for you to accept or reject.
    </EmptyState>
  );
}
