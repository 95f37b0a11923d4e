// What a mapping still lacks, told at once. The server has the last word.
import type { Edge } from "../../api";
import type { Taxonomy } from "../../canvas";
import { edgesAlong, edgesBetween, isSame, type Mapping, standInFor } from "./mapping";

export interface Gap {
  message: string;
  /** It is closed by linking an attribute to this. */
  needs?: { feature: string; via: string[] };
  /** Or by any one of these. */
  ways?: Edge[];
}

/** What a record tells of one thing: a concept of the contour, or the end of a via. */
interface Instance {
  concept: string;
  via: string[];
}

function viaInstances(taxonomy: Taxonomy, mapping: Mapping): Instance[] {
  const vias = new Map(mapping.links.map(({ via }) => [via.join(" "), via]));
  return [...vias.values()].flatMap((via) => {
    const concept = edgesAlong(taxonomy, mapping, via).at(-1)?.to;
    return concept === undefined ? [] : { concept, via };
  });
}

function instancesOf(taxonomy: Taxonomy, mapping: Mapping): Instance[] {
  const reached = viaInstances(taxonomy, mapping);
  const hasOwn = (concept: string) =>
    mapping.links.some(
      ({ feature, via }) => feature && !via.length && taxonomy.isA(concept, taxonomy.ownerOf(feature)),
    );
  const direct = mapping.concepts.filter(
    (concept) => hasOwn(concept) || reached.every((end) => end.concept !== concept),
  );
  return [...direct.map((concept) => ({ concept, via: [] })), ...reached];
}

export const viaText = (taxonomy: Taxonomy, via: string[]): string =>
  via.map((iri) => taxonomy.nameOf(iri)).join(" › ");

function keyGaps(taxonomy: Taxonomy, mapping: Mapping, { concept, via }: Instance): Gap[] {
  const who = taxonomy.nameOf(concept) + (via.length > 0 ? ` via ${viaText(taxonomy, via)}` : "");
  return (taxonomy.concept(concept)?.key ?? []).flatMap((part): Gap | [] => {
    const message = `${who} lacks its key ${taxonomy.nameOf(part)}, which joins need.`;
    if (taxonomy.ownerOf(part)) {
      const isFilled = mapping.links.some((link) => link.feature === part && isSame(link.via, via));
      return isFilled ? [] : { message, needs: { feature: part, via } };
    }
    if (mapping.relations.some(({ relation }) => relation === part)) return [];
    const ways = edgesAlong(taxonomy, { ...mapping, concepts: [concept] }, [part]);
    return { message, ways: ways.map((edge) => ({ ...edge, from: concept })) };
  });
}

/** The concepts that the contour's relations, and being kinds of each other, tie to its first. */
function mainPart(taxonomy: Taxonomy, { concepts, relations }: Mapping): Set<string> {
  const part = new Set(concepts.slice(0, 1));
  const leads = (a: string, b: string) =>
    taxonomy.isA(a, b) || relations.some(({ from, to }) => from === a && to === b);
  for (const known of part)
    for (const other of concepts) if (leads(known, other) || leads(other, known)) part.add(other);
  return part;
}

function connectionGaps(taxonomy: Taxonomy, mapping: Mapping): Gap[] {
  const main = mainPart(taxonomy, mapping);
  return mapping.concepts
    .filter((concept) => !main.has(concept))
    .map((concept) => {
      const ways = [...main].flatMap((other) => edgesBetween(taxonomy, other, concept));
      const advice = ways.length > 0 ? "Add a relation:" : "Click the relations that lead there, or take it out.";
      const names = [concept, mapping.concepts[0]!].map((iri) => taxonomy.nameOf(iri));
      return { message: `${names[0]} is not connected to ${names[1]}. ${advice}`, ways };
    });
}

export function gapsOf(taxonomy: Taxonomy, mapping: Mapping): Gap[] {
  const keys = instancesOf(taxonomy, mapping).flatMap((instance) => keyGaps(taxonomy, mapping, instance));
  const waiting = mapping.waiting
    .filter((feature) => keys.every(({ needs }) => needs?.feature !== feature))
    .map((feature) => ({
      message: `Nothing fills ${taxonomy.nameOf(feature)} yet.`,
      needs: { feature, via: [] },
    }));
  return [...connectionGaps(taxonomy, mapping), ...keys, ...waiting];
}

/** The vias by which a feature's concept can be reached, if there is a choice to make. */
export function viasTo(taxonomy: Taxonomy, mapping: Mapping, feature: string): string[][] {
  const concept = standInFor(taxonomy, mapping, taxonomy.ownerOf(feature));
  if (concept === undefined) return [];
  const onFrom = (start: Instance) => taxonomy.between(start.concept, concept).map(({ iri }) => [...start.via, iri]);
  const starts = [...mapping.concepts.map((own) => ({ concept: own, via: [] })), ...viaInstances(taxonomy, mapping)];
  const vias = new Map(starts.flatMap(onFrom).map((via) => [via.join(" "), via]));
  return vias.size > 1 || taxonomy.between(concept, concept).length > 0 ? [...vias.values()] : [];
}
