// The global graph, for mapping onto it. A concept has the features and relations of all those above it.
import type { Concept, Edge, Graph, Relation } from "../api";
import { type GraphTerm, relationId, termsOf } from "../canvas";
import { localName } from "../lib/text";

export class Taxonomy {
  readonly terms: Map<string, GraphTerm>;

  constructor(readonly graph: Graph) {
    this.terms = termsOf(graph);
  }

  concept(iri: string): Concept | undefined {
    const found = this.terms.get(iri);
    return found?.kind === "concept" ? found.term : undefined;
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

  isA(concept: string, above: string | undefined): boolean {
    return concept === above || (this.concept(concept)?.parents.some((parent) => this.isA(parent, above)) ?? false);
  }

  /** The relations that lead from one concept to another, also by inheritance. */
  between(from: string, to: string): Relation[] {
    return this.graph.relations.filter((relation) => this.isA(from, relation.from) && this.isA(to, relation.to));
  }

  /** The ids of a named graph's concepts and relations, and of the edges that make some of them kinds of others. */
  idsOf({ concepts, relations }: { concepts: string[]; relations: Edge[] }): string[] {
    const parentsOf = (concept: string) => this.concept(concept)?.parents.filter((iri) => concepts.includes(iri)) ?? [];
    const kinship = concepts.flatMap((concept) =>
      parentsOf(concept).map((parent) => relationId(concept, "is-a", parent)),
    );
    return [...concepts, ...relations.map((edge) => this.idOf(edge)), ...kinship];
  }

  /** On the canvas an inherited relation is where it is declared. */
  idOf({ from, relation, to }: Edge): string {
    const own = relationId(from, relation, to);
    const declared = this.terms.has(own) ? undefined : this.between(from, to).find(({ iri }) => iri === relation);
    return declared ? relationId(declared.from, relation, declared.to) : own;
  }
}
