// Changes to a sketch. One that adds may leave it in pieces, which joining.ts then connects.
import type { Relation, WalkColumn, WalkEdge } from "../api";
import {
  columnOf,
  conceptOf,
  isInCycle,
  isSameEdge,
  reach,
  type Sketch,
  unusedName,
  variableName,
  variablesOf,
} from "./sketch";
import type { Vocabulary } from "./vocabulary";

export interface Question {
  title: string;
  choices: { label: string; sketch: Sketch }[];
}

/** Why a change can't be made. */
export interface Refusal {
  reason: string;
}

export type Outcome = Sketch | Question | Refusal;
/** It may be given a newer sketch than was on show, so it finds things by name or text and never by position. */
export type Edit = (sketch: Sketch, words: Vocabulary) => Outcome;

/** For an edit of nodes that were on show. */
export const ofNodes =
  (names: string[], edit: Edit): Edit =>
  (sketch, words) => {
    const gone = names.find((name) => !sketch.nodes.some((node) => node.name === name));
    return gone === undefined ? edit(sketch, words) : { reason: `${gone} is no longer in the walk.` };
  };

/** With the name of the concept's ordinary node, which is made if need be. */
export function withConcept(sketch: Sketch, concept: string): [Sketch, string] {
  const known = sketch.nodes.find((node) => node.concept === concept && !node.is_alias);
  if (known) return [sketch, known.name];
  const name = unusedName(variableName(concept), variablesOf(sketch));
  return [{ ...sketch, nodes: [...sketch.nodes, { name, concept, is_alias: false }] }, name];
}

/** With the column's name. It goes after the other columns of its node. */
export function withColumn(sketch: Sketch, node: string, feature: string): [Sketch, string] {
  const known = columnOf(sketch, node, feature);
  if (known) return [sketch, known.name];
  const name = unusedName(`${node}_${variableName(feature)}`, variablesOf(sketch));
  const place = sketch.columns.findLastIndex((column) => column.node === node) + 1 || sketch.columns.length;
  const columns = sketch.columns.toSpliced(place, 0, { name, node, feature, is_optional: false, is_gathered: false });
  return [{ ...sketch, columns }, name];
}

export function withEdge(sketch: Sketch, from: string, relation: string, to: string): Sketch {
  const edge = { from, relation, to, is_optional: false };
  return sketch.edges.some((other) => isSameEdge(edge, other)) ? sketch : { ...sketch, edges: [...sketch.edges, edge] };
}

/** Leads a relation to a second node of `twin`'s concept, which is named after the relation and has `twin`'s columns. */
function withAlias(sketch: Sketch, from: string, relation: string, twin: string, words: Vocabulary): Sketch {
  const reserved = ["where", "as", ...words.graph.concepts.map(({ iri }) => variableName(iri))];
  const name = unusedName(variableName(relation), [...reserved, ...variablesOf(sketch)]);
  let next = { ...sketch, nodes: [...sketch.nodes, { name, concept: conceptOf(sketch, twin), is_alias: true }] };
  for (const { node, feature, is_optional, is_gathered } of sketch.columns) {
    if (node === twin) next = changeColumn(...withColumn(next, name, feature), { is_optional, is_gathered });
  }
  return withEdge(next, from, relation, name);
}

/** A relation from a node to itself is meant to reach another instance, as an employee's manager is. */
export function withRelation(sketch: Sketch, from: string, { iri }: Relation, to: string, words: Vocabulary): Sketch {
  return from === to ? withAlias(sketch, from, iri, to, words) : withEdge(sketch, from, iri, to);
}

/** Opens a cycle, by giving the edge an end of its own. */
export const separate = (edge: WalkEdge): Edit =>
  ofNodes([edge.from, edge.to], (sketch, words) => {
    const edges = sketch.edges.filter((other) => !isSameEdge(edge, other));
    return withAlias({ ...sketch, edges }, edge.from, edge.relation, edge.to, words);
  });

/** An edge of a cycle, by preference one that arrives where another does. */
export function closingEdge(sketch: Sketch): WalkEdge | undefined {
  const cyclic = sketch.edges.filter((edge) => isInCycle(sketch, edge));
  return cyclic.findLast((edge) => cyclic.some((other) => other !== edge && other.to === edge.to)) ?? cyclic.at(-1);
}

export function changeColumn(sketch: Sketch, name: string, change: Partial<WalkColumn>): Sketch {
  const columns = sketch.columns.map((column) => (column.name === name ? { ...column, ...change } : column));
  return { ...sketch, columns };
}

/** To where the column `target` is. */
export function moveColumn(sketch: Sketch, name: string, target: string): Sketch {
  const placeOf = (wanted: string) => sketch.columns.findIndex((column) => column.name === wanted);
  const [from, to] = [placeOf(name), placeOf(target)];
  if (from < 0 || to < 0) return sketch;
  return { ...sketch, columns: sketch.columns.toSpliced(from, 1).toSpliced(to, 0, sketch.columns[from]!) };
}

/** Puts `clauses`, if any, in the place of `old`; or last, if that is not there. */
export function replaceClause(
  sketch: Sketch,
  kind: "where" | "order_by",
  old: string | undefined,
  ...clauses: string[]
): Sketch {
  const place = sketch[kind].findIndex((clause) => clause === old);
  return { ...sketch, [kind]: sketch[kind].toSpliced(place < 0 ? Infinity : place, 1, ...clauses) };
}

export function setOptional(sketch: Sketch, edge: WalkEdge, is_optional: boolean): Sketch {
  const edges = sketch.edges.map((other) => (isSameEdge(edge, other) ? { ...other, is_optional } : other));
  return { ...sketch, edges };
}

export function withoutColumn(sketch: Sketch, name: string): Sketch {
  return { ...sketch, columns: sketch.columns.filter((column) => column.name !== name) };
}

export function onlyNodes(sketch: Sketch, isKept: (name: string) => boolean): Sketch {
  return {
    ...sketch,
    nodes: sketch.nodes.filter(({ name }) => isKept(name)),
    edges: sketch.edges.filter(({ from, to }) => isKept(from) && isKept(to)),
    columns: sketch.columns.filter(({ node }) => isKept(node)),
  };
}

/** Of the pieces that a removal leaves, the first with most columns. */
function mainPiece(sketch: Sketch): Sketch {
  const pieces = sketch.nodes.map(({ name }) => {
    const piece = reach(name, sketch.edges);
    return onlyNodes(sketch, (node) => piece.has(node));
  });
  return pieces.sort((a, b) => b.columns.length - a.columns.length)[0] ?? sketch;
}

export function withoutNode(sketch: Sketch, name: string): Sketch {
  return mainPiece(onlyNodes(sketch, (node) => node !== name));
}

export function withoutEdge(sketch: Sketch, edge: WalkEdge): Sketch {
  return mainPiece({ ...sketch, edges: sketch.edges.filter((other) => !isSameEdge(edge, other)) });
}
