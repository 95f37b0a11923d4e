// A wrapper's mapping as a steward makes it. Each change keeps the contour and the links consistent:
// a linked feature is in the contour with its concept, and so are a relation's ends and a via's relations.
import type { ChosenAttribute, ChosenMapping, DraftAttribute, DraftWrapper, Edge } from "../../api";
import { relationId, type Taxonomy } from "../../canvas";

export interface Link extends ChosenAttribute {
  via: string[];
}

export interface Mapping {
  /** One for each attribute, in the draft's order. */
  links: Link[];
  concepts: string[];
  relations: Edge[];
  /** Features that were put in the contour, and still need an attribute. */
  waiting: string[];
}

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

const proposedLink = ({ name, feature, via }: DraftAttribute): Link => ({ name, feature, via: feature ? via : [] });
const unlinked = ({ name }: Link): Link => ({ name, feature: null, via: [] });
const keyOf = ({ from, relation, to }: Edge) => relationId(from, relation, to);

export function proposedMapping({ attributes, concepts, relations }: DraftWrapper): Mapping {
  return { links: attributes.map(proposedLink), concepts, relations, waiting: [] };
}

/**
 * What the server must be told, if it is not as proposed. Every link is listed, since what the server would propose
 * changes with the workspace.
 */
export function chosenMapping(proposed: DraftWrapper, mapping: Mapping): ChosenMapping | undefined {
  const { links, concepts, relations } = mapping;
  if (isSame({ ...mapping, waiting: [] }, proposedMapping(proposed))) return undefined;
  return { wrapper: proposed.name, attributes: links, concepts, relations };
}

/** For a new draft: the steward's own links stay, as far as their attributes do, and with them the contour. */
export function carriedOver(earlier: DraftWrapper, mapping: Mapping, fresh: DraftWrapper): Mapping {
  const [before, now] = [proposedMapping(earlier), proposedMapping(fresh)];
  if (isSame(before, now)) return mapping;
  const own = mapping.links.filter((link, index) => !isSame(link, before.links[index]));
  const links = now.links.map((link) => own.find(({ name }) => name === link.name) ?? link);
  if (isSame(links, now.links)) return now;
  const concepts = [...new Set([...mapping.concepts, ...now.concepts])];
  return now.relations.reduce(withRelation, { ...mapping, links, concepts });
}

export const linkedFeatures = ({ links }: Mapping): string[] => links.flatMap(({ feature }) => feature ?? []);

/** The ids of all that is inside the contour. */
export function contourOf(taxonomy: Taxonomy, mapping: Mapping): string[] {
  return [...taxonomy.idsOf(mapping), ...linkedFeatures(mapping), ...mapping.waiting];
}

/** The contour's concept that is this one, or else a kind of it. */
export function standInFor(taxonomy: Taxonomy, { concepts }: Mapping, concept: string | undefined): string | undefined {
  return concepts.find((own) => own === concept) ?? concepts.find((own) => taxonomy.isA(own, concept));
}

/** The relations that could join two concepts, in either direction. */
export function edgesBetween(taxonomy: Taxonomy, a: string, b: string): Edge[] {
  const along = (from: string, to: string) =>
    taxonomy.between(from, to).map(({ iri }) => ({ from, relation: iri, to }));
  return [...along(a, b), ...along(b, a)];
}

/* Adding */

export function withRelation(mapping: Mapping, edge: Edge): Mapping {
  if (mapping.relations.some((known) => keyOf(known) === keyOf(edge))) return mapping;
  const concepts = [...new Set([...mapping.concepts, edge.from, edge.to])];
  return { ...mapping, concepts, relations: [...mapping.relations, edge] };
}

/** Where only one relation could join it to the rest, that comes too. */
function withConcept(taxonomy: Taxonomy, mapping: Mapping, concept: string): Mapping {
  const isKin = mapping.concepts.some((other) => taxonomy.areKin(other, concept));
  const ways = isKin ? [] : mapping.concepts.flatMap((other) => edgesBetween(taxonomy, other, concept));
  return ways.length === 1 ? withRelation(mapping, ways[0]!) : { ...mapping, concepts: [...mapping.concepts, concept] };
}

function withOwnerOf(taxonomy: Taxonomy, mapping: Mapping, feature: string): Mapping {
  const owner = taxonomy.ownerOf(feature);
  return !owner || standInFor(taxonomy, mapping, owner) ? mapping : withConcept(taxonomy, mapping, owner);
}

function withDeclared(taxonomy: Taxonomy, mapping: Mapping, { from, relation, to }: Edge): Mapping {
  const end = (concept: string) => standInFor(taxonomy, mapping, concept) ?? concept;
  return withRelation(mapping, { from: end(from), relation, to: end(to) });
}

/** The steps of a via, as the global graph declares them. */
export function edgesAlong(taxonomy: Taxonomy, mapping: Mapping, via: string[]): Edge[] {
  const edges: Edge[] = [];
  for (const relation of via) {
    const starts = edges.length > 0 ? [edges.at(-1)!.to] : mapping.concepts;
    const named = taxonomy.graph.relations.filter(({ iri }) => iri === relation);
    const step = named.find(({ from }) => starts.some((start) => taxonomy.isA(start, from))) ?? named[0];
    if (step) edges.push({ from: step.from, relation, to: step.to });
  }
  return edges;
}

export function withLink(taxonomy: Taxonomy, mapping: Mapping, link: Link): Mapping {
  const links = mapping.links.map((other) => (other.name === link.name ? link : other));
  const linked = { ...mapping, links, waiting: mapping.waiting.filter((feature) => feature !== link.feature) };
  const reached = edgesAlong(taxonomy, linked, link.via).reduce(
    (all, edge) => withDeclared(taxonomy, all, edge),
    linked,
  );
  return link.feature === null ? reached : withOwnerOf(taxonomy, reached, link.feature);
}

/** An attribute that was proposed for it without doubt is linked, if it is free. */
function withFeature(taxonomy: Taxonomy, mapping: Mapping, feature: string, proposed: DraftWrapper): Mapping {
  if ([...linkedFeatures(mapping), ...mapping.waiting].includes(feature)) return mapping;
  const free = proposed.attributes.filter((each, index) => each.feature === feature && !mapping.links[index]!.feature);
  if (free.length > 0) return free.reduce((all, each) => withLink(taxonomy, all, proposedLink(each)), mapping);
  return withOwnerOf(taxonomy, { ...mapping, waiting: [...mapping.waiting, feature] }, feature);
}

function withTerm(taxonomy: Taxonomy, mapping: Mapping, id: string, proposed: DraftWrapper): Mapping {
  const found = taxonomy.terms.get(id);
  if (!found || contourOf(taxonomy, mapping).includes(id)) return mapping;
  if (found.kind === "concept") return withConcept(taxonomy, mapping, id);
  if (found.kind === "feature") return withFeature(taxonomy, mapping, id, proposed);
  return withDeclared(taxonomy, mapping, { from: found.term.from, relation: found.term.iri, to: found.term.to });
}

/* Removing */

/** Whatever hangs on something that goes, goes with it. */
function keeping(taxonomy: Taxonomy, mapping: Mapping, stays: (id: string) => boolean): Mapping {
  const concepts = mapping.concepts.filter(stays);
  const relations = mapping.relations.filter(
    (edge) => stays(taxonomy.idOf(edge)) && concepts.includes(edge.from) && concepts.includes(edge.to),
  );
  const rest = { ...mapping, concepts, relations };
  const isInside = (feature: string) => stays(feature) && standInFor(taxonomy, rest, taxonomy.ownerOf(feature));
  const isReached = ({ via }: Link) => via.every((step) => relations.some(({ relation }) => relation === step));
  const links = mapping.links.map((link) =>
    link.feature === null || (isInside(link.feature) && isReached(link)) ? link : unlinked(link),
  );
  return { ...rest, links, waiting: mapping.waiting.filter(isInside) };
}

/* With the mouse */

/** For a click on a concept, a feature or a relation. */
export function toggled(taxonomy: Taxonomy, mapping: Mapping, id: string, proposed: DraftWrapper): Mapping {
  if (contourOf(taxonomy, mapping).includes(id)) return keeping(taxonomy, mapping, (other) => other !== id);
  return withTerm(taxonomy, mapping, id, proposed);
}

/** For a new contour round these ids. A concept that is circled without any of its features keeps those it has. */
export function redrawn(taxonomy: Taxonomy, mapping: Mapping, ids: string[], proposed: DraftWrapper): Mapping {
  const ofKind = (kind: string) => ids.filter((id) => taxonomy.terms.get(id)?.kind === kind);
  const features = ofKind("feature");
  const detailed = new Set(features.map((feature) => taxonomy.ownerOf(feature)));
  const stays = (id: string) => {
    const owner = taxonomy.ownerOf(id);
    return ids.includes(id) || (owner === undefined ? detailed.has(id) : !detailed.has(owner));
  };
  // The concepts come first, so that what is inherited finds them, and no relation comes uninvited.
  const concepts = [...new Set([...mapping.concepts, ...ofKind("concept")])];
  const kept = keeping(taxonomy, { ...mapping, concepts }, stays);
  return [...ofKind("relation"), ...features].reduce((all, id) => withTerm(taxonomy, all, id, proposed), kept);
}
