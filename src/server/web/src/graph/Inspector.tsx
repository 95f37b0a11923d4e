import { api, type Concept, type Feature, type Graph, type Relation, useLoad } from "../api";
import type { GraphTerm } from "../canvas";
import { localName, prefixed } from "../lib/text";
import { hrefOf, navigate } from "../shell/route";
import { Button, Chip, EditButton } from "../ui";
import type { Intent } from "./Forms";
import { hrefOfTerm, Section, TermLink } from "./panel";
import { ancestorsOf, byName, idOfRelation, nameOf, walkFrom } from "./terms";

interface InspectorProps<Subject = GraphTerm> {
  graph: Graph;
  subject: Subject;
  begin: (intent: Intent) => void;
}

export const startQuery = (graph: Graph, subject: GraphTerm): void =>
  navigate("query", { q: walkFrom(graph, subject) });

function ConceptChip({ graph, iri }: { graph: Graph; iri: string }) {
  return (
    <Chip tone="concept" href={hrefOfTerm(iri)}>
      {nameOf(graph, iri)}
    </Chip>
  );
}

function featureLink({ iri, name, datatype, is_key, wrappers }: Feature) {
  const detail = localName(datatype) + (wrappers.length > 0 ? "" : " · no wrapper");
  return <TermLink id={iri} tone="feature" name={name} isKey={is_key} detail={detail} />;
}

function relationLinks(graph: Graph, { iri }: Concept) {
  const link = (relation: Relation) => {
    const isOutgoing = relation.from === iri;
    const detail = isOutgoing ? `→ ${nameOf(graph, relation.to)}` : `← ${nameOf(graph, relation.from)}`;
    return (
      <TermLink
        id={idOfRelation(relation)}
        tone="plain"
        name={relation.name}
        isKey={isOutgoing && relation.is_key}
        detail={detail}
      />
    );
  };
  const relations = byName(graph.relations);
  return [
    ...relations.filter(({ from }) => from === iri),
    ...relations.filter(({ from, to }) => to === iri && from !== iri),
  ].map(link);
}

function ConceptDetails({ graph, subject, begin }: InspectorProps<GraphTerm & { kind: "concept" }>) {
  const { iri, key, iri_template, features } = subject.term;
  const relations = relationLinks(graph, subject.term);
  const kinds = graph.concepts.filter(({ parents }) => parents.includes(iri));
  const adding = (kind: "feature" | "relation") => (
    <EditButton
      look="quiet"
      icon="plus"
      label={`Add a ${kind}`}
      keys={kind.charAt(0)}
      onClick={() => begin({ to: "add", kind, concept: iri })}
    />
  );
  return (
    <>
      <Section
        title="Key"
        action={
          <EditButton
            look="quiet"
            icon="edit"
            label="Edit the key"
            keys="k"
            onClick={() => begin({ to: "key", subject })}
          />
        }
      >
        {key.length > 0 ? (
          <p>{key.map(localName).join(" + ")}</p>
        ) : (
          <p class="muted">None, so wrappers can't be joined on it.</p>
        )}
        {iri_template && <p class="mono muted">{iri_template}</p>}
      </Section>
      <Section title="Features" action={adding("feature")}>
        {features.length > 0 ? features.map(featureLink) : <p class="muted">None of its own.</p>}
      </Section>
      <Section title="Relations" action={adding("relation")}>
        {relations.length > 0 ? relations : <p class="muted">None of its own.</p>}
      </Section>
      {ancestorsOf(graph, subject.term).map((above) => (
        <Section title="Is a kind of" action={<ConceptChip graph={graph} iri={above.iri} />}>
          {above.features.map(featureLink)}
          {relationLinks(graph, above)}
        </Section>
      ))}
      {kinds.length > 0 && (
        <Section title="Its kinds">
          {byName(kinds).map((kind) => (
            <TermLink id={kind.iri} tone="concept" name={kind.name} />
          ))}
        </Section>
      )}
    </>
  );
}

/** Where a feature or a relation belongs. */
function Belonging({ graph, subject }: { graph: Graph; subject: GraphTerm }) {
  if (subject.kind === "concept") return null;
  return (
    <div class="row wrap">
      {subject.kind === "feature" ? (
        <>
          <code>{prefixed(subject.term.datatype, graph.prefixes)}</code> of{" "}
          <ConceptChip graph={graph} iri={subject.concept.iri} />
        </>
      ) : (
        <>
          From <ConceptChip graph={graph} iri={subject.term.from} /> to{" "}
          <ConceptChip graph={graph} iri={subject.term.to} />
        </>
      )}
      {subject.term.is_key && <span class="muted">in its key</span>}
    </div>
  );
}

function FilledBy({ wrappers }: { wrappers: string[] }) {
  const all = useLoad((signal) => api.getWrappers({}, signal), []).data?.wrappers;
  const hrefOfWrapper = (wrapper: string) => {
    const source = all?.find(({ name }) => name === wrapper)?.source;
    return source && hrefOf("sources", { source, tab: "rows", wrapper });
  };
  return (
    <Section title="Filled by">
      <div class="row wrap">
        {wrappers.map((wrapper) => (
          <Chip tone="wrapper" href={hrefOfWrapper(wrapper)}>
            {wrapper}
          </Chip>
        ))}
      </div>
      {wrappers.length === 0 && (
        <p class="muted">
          No wrapper yet. Register one under <a href={hrefOf("sources")}>Sources</a>.
        </p>
      )}
    </Section>
  );
}

export function Inspector({ graph, subject, begin }: InspectorProps) {
  const { name, iri, label, comment, wrappers, file, line } = subject.term;
  return (
    <>
      <div class="panel-section stack">
        <header class="row">
          <h2>{name}</h2>
          <Chip tone={subject.kind === "relation" ? "plain" : subject.kind}>{subject.kind}</Chip>
          <span class="grow" />
          <Button look="quiet" icon="close" label="Deselect" keys="Escape" onClick={() => navigate("graph")} />
        </header>
        <Belonging graph={graph} subject={subject} />
        {label && <strong>{label}</strong>}
        {comment && <p class="comment">{comment}</p>}
        <div class="row">
          <Button icon="play" keys="q" onClick={() => startQuery(graph, subject)}>
            Query
          </Button>
          <EditButton icon="edit" keys="e" onClick={() => begin({ to: "edit", subject })}>
            Edit
          </EditButton>
          <span class="grow" />
          <EditButton
            look="quiet"
            icon="trash"
            label="Remove"
            keys="Delete"
            onClick={() => begin({ to: "remove", subject })}
          />
        </div>
      </div>
      {subject.kind === "concept" && <ConceptDetails graph={graph} subject={subject} begin={begin} />}
      <FilledBy wrappers={wrappers} />
      <Section title="Defined in">
        <p class="mono muted">{line ? `${file}:${line}` : file}</p>
        <p class="mono muted">{iri}</p>
      </Section>
    </>
  );
}
