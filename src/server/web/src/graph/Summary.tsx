import type { Concept, Graph } from "../api";
import { count } from "../lib/text";
import { Chip } from "../ui";
import { Section, TermLink } from "./panel";
import { byName } from "./terms";

function stateOf({ key, wrappers }: Concept): string {
  const filling = wrappers.length > 0 ? count(wrappers.length, "wrapper") : "no wrapper";
  return key.length > 0 ? filling : `no key · ${filling}`;
}

/** The side panel while nothing is selected. */
export function Summary({ graph: { concepts, relations } }: { graph: Graph }) {
  return (
    <>
      <div class="panel-section stack">
        <h2>Global graph</h2>
        <div class="row wrap">
          <Chip tone="concept">{count(concepts.length, "concept")}</Chip>
          <Chip tone="feature">{count(concepts.flatMap(({ features }) => features).length, "feature")}</Chip>
          <Chip>{count(relations.length, "relation")}</Chip>
        </div>
        <p class="muted">Select anything to see which wrappers fill it, to query it, or to edit it.</p>
      </div>
      <Section title="Concepts">
        {byName(concepts).map((concept) => (
          <TermLink id={concept.iri} tone="concept" name={concept.name} detail={stateOf(concept)} />
        ))}
      </Section>
    </>
  );
}
