// The global graph with inheritance worked out: a concept has the features and relations of all those above it.
import type { Concept, Edge, Feature, Graph, Relation } from "../api";
import { localName } from "../lib/text";
import { type GraphTerm, relationId, termsOf } from "./globalGraph";

export class Taxonomy {
  /** By their ids on the canvas. */
  readonly terms: Map<string, GraphTerm>;
  private readonly lineages = new Map<string, Set<string>>();

  constructor(readonly graph: Graph) {
    this.terms = termsOf(graph);
    for (const { iri } of graph.concepts) {
      const lineage = new Set([iri]);
      for (const member of lineage) this.concept(member)?.parents.forEach((parent) => lineage.add(parent));
      this.lineages.set(iri, lineage);
    }
  }

  concept(iri: string): Concept | undefined {
    const found = this.terms.get(iri);
    return found?.kind === "concept" ? found.term : undefined;
  }

  feature(iri: string): Feature | undefined {
    const found = this.terms.get(iri);
    return found?.kind === "feature" ? found.term : undefined;
  }

  /** The concept that declares a feature. */
  ownerOf(feature: string): string | undefined {
    const found = this.terms.get(feature);
    return found?.kind === "feature" ? found.concept.iri : undefined;
  }

  nameOf(iri: string): string {
    const term = this.terms.get(iri)?.term ?? this.graph.relations.find((relation) => relation.iri === iri);
    return term?.name ?? localName(iri);
  }

  /** The concept and all above it, the nearest first. */
  lineage(concept: string): string[] {
    return [...(this.lineages.get(concept) ?? [])];
  }

  isA = (concept: string, above: string | undefined): boolean =>
    concept === above || (above !== undefined && (this.lineages.get(concept)?.has(above) ?? false));

  areKin = (a: string, b: string): boolean => this.isA(a, b) || this.isA(b, a);

  /** Its own, and then those that it inherits. */
  featuresOf(concept: string): Feature[] {
    return this.lineage(concept).flatMap((iri) => this.concept(iri)?.features ?? []);
  }

  /** The relations that lead from one concept to another, also by inheritance. */
  between(from: string, to: string): Relation[] {
    return this.graph.relations.filter((relation) => this.isA(from, relation.from) && this.isA(to, relation.to));
  }

  /** The declaration that lets a relation lead from one concept to another. */
  relationBetween(from: string, iri: string, to: string): Relation | undefined {
    const namesakes = this.graph.relations.filter((relation) => relation.iri === iri);
    const by = (fits: (a: string, b: string) => boolean) =>
      namesakes.find((relation) => fits(from, relation.from) && fits(to, relation.to));
    return by(Object.is) ?? by(this.isA) ?? by(this.areKin);
  }

  /** On the canvas an inherited relation is where it is declared. */
  idOf({ from, relation, to }: Edge): string {
    const declared = this.relationBetween(from, relation, to) ?? { from, to };
    return relationId(declared.from, relation, declared.to);
  }

  /** The ids of a named graph's concepts and relations. */
  idsOf({ concepts, relations }: { concepts: string[]; relations: Edge[] }): string[] {
    return [...concepts, ...relations.map((edge) => this.idOf(edge))];
  }

  /** These ids, the concepts that declare them, and the way up to those: a contour round all that is in one piece. */
  connected(ids: string[]): string[] {
    const terms = ids.flatMap((id) => this.terms.get(id) ?? []);
    const owners = terms.flatMap((found) =>
      found.kind === "relation" ? [found.term.from, found.term.to] : (this.ownerOf(found.id) ?? found.id),
    );
    const leadsToOwner = (concept: string) => owners.some((owner) => this.isA(concept, owner));
    const concepts = [...new Set(owners)].flatMap((concept) => this.lineage(concept).filter(leadsToOwner));
    const ladders = concepts.flatMap((concept) =>
      (this.concept(concept)?.parents ?? []).filter(leadsToOwner).map((parent) => relationId(concept, "is-a", parent)),
    );
    return [...new Set([...ids, ...concepts, ...ladders])];
  }
}

const taxonomies = new WeakMap<Graph, Taxonomy>();

/** The same object for the same graph. */
export function taxonomyOf(graph: Graph): Taxonomy {
  if (!taxonomies.has(graph)) taxonomies.set(graph, new Taxonomy(graph));
  return taxonomies.get(graph)!;
}
