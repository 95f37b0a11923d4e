// The global graph as a canvas shows it. A concept's or a feature's id is its IRI.
import type { Concept, Feature, Graph, Relation } from "../api";
import { localName } from "../lib/text";
import type { GraphEdge, GraphModel, GraphNode } from "./model";

export type GraphTerm =
  | { kind: "concept"; id: string; term: Concept }
  | { kind: "feature"; id: string; term: Feature; concept: Concept }
  | { kind: "relation"; id: string; term: Relation };

/** Several relations may share an IRI. No IRI has a space. */
export const relationId = (from: string, relation: string, to: string): string => `${from} ${relation} ${to}`;

/** What each id stands for. The edges to parents are not among them. */
export function termsOf({ concepts, relations }: Graph): Map<string, GraphTerm> {
  const terms: GraphTerm[] = [
    ...concepts.map((term) => ({ kind: "concept" as const, id: term.iri, term })),
    ...concepts.flatMap((concept) =>
      concept.features.map((term) => ({ kind: "feature" as const, id: term.iri, term, concept })),
    ),
    ...relations.map((term) => ({ kind: "relation" as const, id: relationId(term.from, term.iri, term.to), term })),
  ];
  return new Map(terms.map((term) => [term.id, term]));
}

const noteOf = (...parts: (string | null)[]) => parts.filter(Boolean).join(" · ");

export function globalModel({ concepts, relations }: Graph): GraphModel {
  const nodes = concepts.flatMap(({ iri, name, label, comment, features }): GraphNode[] => [
    { id: iri, label: name, kind: "concept", note: noteOf(label, comment) },
    ...features.map((feature) => ({
      id: feature.iri,
      label: feature.name,
      kind: "feature" as const,
      owner: iri,
      isKey: feature.is_key,
      note: noteOf(feature.label, localName(feature.datatype), feature.comment),
    })),
  ]);
  const edges = relations.map(({ from, iri, to, name, label, comment, is_key }): GraphEdge => {
    return { id: relationId(from, iri, to), from, to, label: name, isKey: is_key, note: noteOf(label, comment) };
  });
  const taxonomy = concepts.flatMap(({ iri, parents }) =>
    parents.map((to): GraphEdge => ({ id: relationId(iri, "is-a", to), from: iri, to, label: "is a", kind: "parent" })),
  );
  return { nodes, edges: [...edges, ...taxonomy] };
}
