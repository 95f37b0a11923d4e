// How queries spell the global graph's terms.
import { Taxonomy } from "../canvas";
import { prefixed } from "../lib/text";

export class Vocabulary extends Taxonomy {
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
