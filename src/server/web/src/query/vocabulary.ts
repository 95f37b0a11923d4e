// What the global graph offers a walk, with inheritance worked out.
import type { Concept, Feature, Graph, Relation } from "../api";
import { type GraphTerm, termsOf } from "../canvas";
import { prefixed } from "../lib/text";

export class Vocabulary {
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

  /** The concept and all above it. */
  lineage(concept: string): string[] {
    return [...(this.lineages.get(concept) ?? [])];
  }

  isA = (concept: string, above: string): boolean => this.lineages.get(concept)?.has(above) ?? false;
  areKin = (a: string, b: string): boolean => this.isA(a, b) || this.isA(b, a);

  /** Its own, and then those that it inherits. */
  featuresOf(concept: string): Feature[] {
    return this.lineage(concept).flatMap((iri) => this.concept(iri)?.features ?? []);
  }

  /** The declaration that lets a relation lead from one concept to another. */
  relationBetween(from: string, iri: string, to: string): Relation | undefined {
    const namesakes = this.graph.relations.filter((relation) => relation.iri === iri);
    const by = (fits: (a: string, b: string) => boolean) =>
      namesakes.find((relation) => fits(from, relation.from) && fits(to, relation.to));
    return by(Object.is) ?? by(this.isA) ?? by(this.areKin);
  }

  /** As a walk writes a concept or a relation. */
  spell(iri: string): string {
    return (this.concept(iri) ?? this.graph.relations.find((relation) => relation.iri === iri))?.name ?? `<${iri}>`;
  }

  /** With a prefix, if what is left is sure to need no escapes. */
  inSparql(iri: string): string {
    const short = prefixed(iri, this.graph.prefixes);
    return short !== iri && /^[^:]*:[\p{L}\d_][\p{L}\d_-]*$/u.test(short) ? short : `<${iri}>`;
  }

  /** A feature may have a namesake among those that a concept inherits. */
  spellFeature(iri: string, concept: string): string {
    const name = this.feature(iri)?.name;
    const isClear = !this.featuresOf(concept).some((other) => other.name === name && other.iri !== iri);
    return name !== undefined && isClear ? name : `<${iri}>`;
  }
}
