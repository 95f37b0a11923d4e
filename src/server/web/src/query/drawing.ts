// What clicks and contours on the global graph mean for a sketch, and where a sketch lies on that graph.
import type { Relation, WalkEdge } from "../api";
import {
  type Edit,
  onlyNodes,
  type Outcome,
  type Question,
  withColumn,
  withConcept,
  withoutColumn,
  withoutEdge,
  withoutNode,
  withRelation,
} from "./edits";
import { columnOf, conceptOf, type Sketch } from "./sketch";
import type { Vocabulary } from "./vocabulary";

const idOfEdge = (sketch: Sketch, { from, relation, to }: WalkEdge, words: Vocabulary): string =>
  words.idOf({ from: conceptOf(sketch, from), relation, to: conceptOf(sketch, to) });

/** The ids of the walk's concepts, features and relations. */
export function idsOf(sketch: Sketch, words: Vocabulary): string[] {
  return [
    ...sketch.nodes.map(({ concept }) => concept),
    ...sketch.columns.map(({ feature }) => feature),
    ...sketch.edges.map((edge) => idOfEdge(sketch, edge, words)),
  ];
}

/** The nodes that have a concept's features and relations. If there are none, its own is added. */
function withHosts(sketch: Sketch, concept: string, words: Vocabulary): [Sketch, string[]] {
  const hosts = sketch.nodes.filter((node) => words.isA(node.concept, concept)).map(({ name }) => name);
  if (hosts.length > 0) return [sketch, hosts];
  const [grown, name] = withConcept(sketch, concept);
  return [grown, [name]];
}

const oneOf = (title: string, choices: Question["choices"]): Outcome =>
  choices.length === 1 ? choices[0]!.sketch : { title, choices };

export const describeEdge = ({ from, relation, to }: Omit<WalkEdge, "is_optional">, words: Vocabulary): string =>
  `${from} ─ ${words.spell(relation)} → ${to}`;

function toggleConcept(sketch: Sketch, concept: string): Outcome {
  const nodes = sketch.nodes.filter((node) => node.concept === concept);
  if (nodes.length === 0) return withConcept(sketch, concept)[0];
  const choices = nodes.map(({ name }) => ({ label: name, sketch: withoutNode(sketch, name) }));
  return oneOf("Take which out of the walk?", choices);
}

function toggleFeature(before: Sketch, feature: string, owner: string, words: Vocabulary): Outcome {
  const [sketch, hosts] = withHosts(before, owner, words);
  const choices = hosts.map((node) => {
    const column = columnOf(sketch, node, feature);
    return column
      ? { label: `Take it off ${node}`, sketch: withoutColumn(sketch, column.name) }
      : { label: `Add it to ${node}`, sketch: withColumn(sketch, node, feature)[0] };
  });
  return oneOf(`Whose ${words.feature(feature)?.name}?`, choices);
}

/** Each way to lay a relation on the sketch. It leads back to the node that it left only if there is no other. */
function placesFor(before: Sketch, relation: Relation, words: Vocabulary): [Sketch, [string, string][]] {
  const [half, froms] = withHosts(before, relation.from, words);
  const [sketch, tos] = withHosts(half, relation.to, words);
  const pairs = froms.flatMap((from) => tos.map((to): [string, string] => [from, to]));
  const apart = pairs.filter(([from, to]) => from !== to);
  if (apart.length > 0) return [sketch, apart];
  const [start, from] = withConcept(
    sketch,
    relation.from === relation.to ? conceptOf(sketch, froms[0]!) : relation.from,
  );
  const [grown, to] = withConcept(start, relation.to);
  return [grown, [[from, to]]];
}

function toggleRelation(before: Sketch, id: string, relation: Relation, words: Vocabulary): Outcome {
  const removals = before.edges
    .filter((edge) => idOfEdge(before, edge, words) === id)
    .map((edge) => ({ label: describeEdge(edge, words), sketch: withoutEdge(before, edge) }));
  if (removals.length > 0) return oneOf("Take which out of the walk?", removals);
  const [sketch, pairs] = placesFor(before, relation, words);
  const additions = pairs.map(([from, to]) => ({
    label: describeEdge({ from, relation: relation.iri, to }, words),
    sketch: withRelation(sketch, from, relation, to, words),
  }));
  return oneOf(`Which ${relation.name}?`, additions);
}

/** A click puts a term into the walk, or takes it out. */
export const toggle =
  (id: string): Edit =>
  (sketch, words) => {
    const found = words.terms.get(id);
    if (found?.kind === "concept") return toggleConcept(sketch, id);
    if (found?.kind === "feature") return toggleFeature(sketch, id, found.concept.iri, words);
    return found ? toggleRelation(sketch, id, found.term, words) : { reason: `The global graph has no ${id}.` };
  };

/** One that is above another only lends it its features and relations, unless a relation joins the two. */
function conceptsIn(ids: string[], words: Vocabulary): string[] {
  const terms = ids.flatMap((id) => words.terms.get(id) ?? []);
  const all = terms.flatMap((term) =>
    term.kind === "relation" ? [] : term.kind === "feature" ? term.concept.iri : term.id,
  );
  const isRelated = (a: string, b: string) =>
    terms.some(
      (found) => found.kind === "relation" && [a, b].every((end) => [found.term.from, found.term.to].includes(end)),
    );
  const lends = (above: string) =>
    all.some((below) => below !== above && words.isA(below, above) && !isRelated(above, below));
  return [...new Set(all)].filter((concept) => !lends(concept));
}

/** What stays inside a contour keeps its place, its options and its filters. */
function within(sketch: Sketch, ids: string[], concepts: string[], words: Vocabulary): Sketch {
  const kept = sketch.nodes.filter(({ concept, is_alias }) => !is_alias && concepts.includes(concept));
  const columns = sketch.columns.filter(({ feature }) => ids.includes(feature));
  const edges = sketch.edges.filter((edge) => ids.includes(idOfEdge(sketch, edge, words)));
  return onlyNodes({ ...sketch, columns, edges }, (node) => kept.some(({ name }) => name === node));
}

/** The walk becomes what a contour encloses, or with `isAdding` gains it. */
export const enclose =
  (ids: string[], isAdding: boolean): Edit =>
  (before, words) => {
    const concepts = conceptsIn(ids, words);
    if (concepts.length === 0)
      return { reason: "There is nothing inside that contour. Draw round concepts and features." };
    let sketch = isAdding ? before : within(before, ids, concepts, words);
    for (const concept of concepts) [sketch] = withConcept(sketch, concept);

    const nodes = sketch.nodes.filter(({ concept, is_alias }) => !is_alias && concepts.includes(concept));
    const heirsOf = (owner: string) => nodes.filter(({ concept }) => words.isA(concept, owner));
    const endAt = (side: string) => (nodes.find(({ concept }) => concept === side) ?? heirsOf(side)[0])?.name;
    const drawn = idsOf(sketch, words);
    const terms = ids.flatMap((id) => (drawn.includes(id) ? [] : (words.terms.get(id) ?? [])));
    for (const found of terms.filter((term) => term.kind === "feature")) {
      for (const { name } of heirsOf(found.concept.iri)) [sketch] = withColumn(sketch, name, found.id);
    }
    for (const { term } of terms.filter((term) => term.kind === "relation")) {
      const [from, to] = [endAt(term.from), endAt(term.to)];
      if (from !== undefined && to !== undefined) sketch = withRelation(sketch, from, term, to, words);
    }
    return sketch;
  };
