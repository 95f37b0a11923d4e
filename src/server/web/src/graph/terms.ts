// Questions about the global graph that the inspector and the forms ask.
import type { Concept, Edit, Graph, Relation } from "../api";
import { type GraphTerm, relationId, taxonomyOf } from "../canvas";
import { compareText } from "../lib/text";
import type { Option } from "../ui";

export const idOfRelation = ({ from, iri, to }: Relation): string => relationId(from, iri, to);

export const nameOf = (graph: Graph, iri: string): string => taxonomyOf(graph).nameOf(iri);

export const byName = <T extends { name: string }>(terms: T[]): T[] =>
  [...terms].sort((a, b) => compareText(a.name, b.name));

export function conceptOptions({ concepts }: Graph): Option[] {
  return byName(concepts).map(({ iri, name, label }) => ({
    value: iri,
    label: name,
    detail: label ?? "",
    tone: "concept",
  }));
}

/** The concepts above it, the nearest first. */
export function ancestorsOf(graph: Graph, concept: Concept): Concept[] {
  const taxonomy = taxonomyOf(graph);
  return taxonomy
    .lineage(concept.iri)
    .slice(1)
    .flatMap((iri) => taxonomy.concept(iri) ?? []);
}

/** The members by which an edit names a term. */
export function targetOf({ kind, term }: GraphTerm): Pick<Edit, "kind" | "term" | "concept" | "target"> {
  return kind === "relation" ? { kind, term: term.iri, concept: term.from, target: term.to } : { kind, term: term.iri };
}

/** Those of `now` that differ from `before`, so that an edit leaves alone what somebody else has changed meanwhile. */
export function changesOf<T extends object>(before: T, now: T): Partial<T> {
  const isChanged = ([name, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(before[name as keyof T]);
  return Object.fromEntries(Object.entries(now).filter(isChanged)) as Partial<T>;
}

/** A concept with the features that some wrapper fills. They are optional, so that no instance is left out. */
function stepOf({ name, features }: Concept, most: number): string {
  const columns = features.filter(({ wrappers }) => wrappers.length > 0).slice(0, most);
  return columns.length > 0
    ? `${name}(${columns.map((each) => (each.is_key ? each.name : `${each.name}?`)).join(", ")})`
    : name;
}

/** A first query about a term. */
export function walkFrom(graph: Graph, subject: GraphTerm): string {
  if (subject.kind === "concept") return stepOf(subject.term, 12);
  if (subject.kind === "feature") {
    const keys = subject.concept.features.filter((each) => each.is_key && each.wrappers.length > 0);
    return `${subject.concept.name}(${[...new Set([...keys, subject.term])].map(({ name }) => name).join(", ")})`;
  }
  const taxonomy = taxonomyOf(graph);
  const [from, to] = [taxonomy.concept(subject.term.from)!, taxonomy.concept(subject.term.to)!];
  return `${stepOf(from, 2)} -${subject.term.name}-> ${from === to ? `${to.name} as other` : stepOf(to, 2)}`;
}
