// A walk as a graph, which is how the drawing changes it. Its first node is required, and an optional edge makes all
// that lies beyond it optional.
import type { Walk, WalkColumn, WalkEdge, WalkNode } from "../api";
import { localName } from "../lib/text";
import { keysIn } from "./clauses";

export type Node = Omit<WalkNode, "is_optional">;
export type Sketch = Omit<Walk, "nodes" | "paths"> & {
  nodes: Node[];
  /** Only where the graph does not tell the walk's meaning. Then these are written, and its shape can't be changed. */
  fixedPaths?: Walk["paths"];
};

export const BLANK: Sketch = {
  nodes: [],
  edges: [],
  columns: [],
  where: [],
  order_by: [],
  limit: null,
  offset: null,
  prefixes: [],
  comments: [],
};

export const touches = (edge: WalkEdge, node: string): boolean => edge.from === node || edge.to === node;
export const farEnd = (edge: WalkEdge, node: string): string => (edge.from === node ? edge.to : edge.from);
export const conceptOf = ({ nodes }: Sketch, node: string): string => nodes.find(({ name }) => name === node)!.concept;
export const variablesOf = ({ nodes, columns }: Sketch): string[] => [...nodes, ...columns].map(({ name }) => name);

export const isSameEdge = (a: WalkEdge, b: WalkEdge): boolean =>
  a.from === b.from && a.relation === b.relation && a.to === b.to;

export const columnOf = ({ columns }: Sketch, node: string, feature: string): WalkColumn | undefined =>
  columns.find((column) => column.node === node && column.feature === feature);

/** The nodes that these edges connect with `start`. */
export function reach(start: string, edges: WalkEdge[]): Set<string> {
  const reached = new Set([start]);
  for (const node of reached) for (const edge of edges) if (touches(edge, node)) reached.add(farEnd(edge, node));
  return reached;
}

export function requiredNodes({ nodes, edges }: Sketch): Set<string> {
  const required = edges.filter((edge) => !edge.is_optional);
  return nodes[0] ? reach(nodes[0].name, required) : new Set();
}

export function isInCycle({ edges }: Sketch, edge: WalkEdge): boolean {
  const others = edges.filter((other) => other !== edge);
  return reach(edge.from, others).has(edge.to);
}

/** With a `?` in a cycle, it matters how the walk's lines are written. */
export function sketchOf({ paths, ...walk }: Walk): Sketch {
  const isTangled = walk.edges.some((edge) => edge.is_optional && isInCycle(walk, edge));
  return { ...walk, order_by: walk.order_by.flatMap(keysIn), fixedPaths: isTangled ? paths : undefined };
}

/** The local name, as far as a variable can hold it. */
export function variableName(iri: string): string {
  return localName(iri).replace(/[^\w\u00B7\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u1FFF\u3001-\uD7FF\p{L}]/gu, "_");
}

export function unusedName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}_${number}`;
  return name;
}
