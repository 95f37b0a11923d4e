// From a sketch to the walk's text.
import type { WalkColumn, WalkEdge, WalkStep } from "../api";
import { renameVariables } from "./clauses";
import { farEnd, type Node, requiredNodes, type Sketch, touches, unusedName, variableName } from "./sketch";
import type { Vocabulary } from "./vocabulary";

type Path = WalkStep[];

const stepAt = (node: string): WalkStep => ({
  node,
  relation: null,
  is_backward: false,
  is_optional: false,
  columns: [],
});

/** Each path starts at a node that is written already, so every `?` points away from `start`. */
function pathsFrom(start: string, { edges }: Sketch): Path[] {
  const unused = new Set(edges);
  const edgeAt = (node: string) => [...unused].find((edge) => touches(edge, node));
  const paths: Path[] = [];
  const seen = new Set([start]);
  for (let node: string | undefined = start; node !== undefined; node = [...seen].find(edgeAt)) {
    const path = [stepAt(node)];
    for (let edge = edgeAt(node); edge; edge = edgeAt(node)) {
      const is_backward = edge.from !== node;
      node = farEnd(edge, node);
      path.push({ ...stepAt(node), relation: edge.relation, is_optional: edge.is_optional, is_backward });
      unused.delete(edge);
      seen.add(node);
    }
    paths.push(path);
  }
  return paths;
}

function edgesAlong(path: Path): WalkEdge[] {
  return path.slice(1).map(({ node, relation, is_backward, is_optional }, index) => {
    const before = path[index]!.node;
    return { from: is_backward ? node : before, relation: relation!, to: is_backward ? before : node, is_optional };
  });
}

/** Columns come in the order written, so one whose node has been passed gets a line of its own. */
function withColumns(paths: Path[], { columns }: Sketch): Path[] {
  const steps = paths.flat();
  let at = 0;
  for (const { name, node } of columns) {
    while (at < steps.length && steps[at]!.node !== node) at++;
    if (at === steps.length) paths.push([(steps[at] = stepAt(node))]);
    steps[at]!.columns.push(name);
  }
  return paths;
}

function fewestPaths(sketch: Sketch): Path[] {
  const ways = [...requiredNodes(sketch)].map((start) => withColumns(pathsFrom(start, sketch), sketch));
  return ways.sort((a, b) => a.length - b.length)[0] ?? [];
}

/** What the server will call each node and column (docs/walks.md, "Columns"), by its present name. */
function namesOf(nodes: Node[], columns: WalkColumn[]): Map<string, string> {
  const names = new Map<string, string>();
  const give = (old: string, wanted: string) => names.set(old, unusedName(wanted, [...names.values()]));
  for (const { name, concept, is_alias } of nodes) give(name, is_alias ? name : variableName(concept));

  const plainName = ({ node, feature }: WalkColumn) =>
    (nodes.find(({ name }) => name === node)!.is_alias ? `${node}_` : "") + variableName(feature);
  const wanted = [...names.values(), ...columns.map(plainName)];
  const clashes = (column: WalkColumn) => wanted.filter((name) => name === plainName(column)).length > 1;
  for (const column of columns) if (!clashes(column)) give(column.name, plainName(column));
  for (const { name, node, feature } of columns.filter(clashes))
    give(name, `${names.get(node)}_${variableName(feature)}`);
  return names;
}

function renamed(sketch: Sketch, names: Map<string, string>): Sketch {
  const now = (name: string) => names.get(name)!;
  const step = (old: WalkStep) => ({ ...old, node: now(old.node), columns: old.columns.map(now) });
  return {
    ...sketch,
    nodes: sketch.nodes.map((node) => ({ ...node, name: now(node.name) })),
    edges: sketch.edges.map((edge) => ({ ...edge, from: now(edge.from), to: now(edge.to) })),
    columns: sketch.columns.map((column) => ({ ...column, name: now(column.name), node: now(column.node) })),
    where: sketch.where.map((clause) => renameVariables(clause, names)),
    order_by: sketch.order_by.map((clause) => renameVariables(clause, names)),
    fixedPaths: sketch.fixedPaths?.map((path) => path.map(step)),
  };
}

const markOf = (column: WalkColumn): string => (column.is_gathered ? "*" : column.is_optional ? "?" : "");

function pathLines(paths: Path[], { nodes, columns }: Sketch, words: Vocabulary): string[] {
  const declared = new Set<string>();
  const stepText = ({ node, relation, is_backward, is_optional, columns: listed }: WalkStep) => {
    const { concept, is_alias } = nodes.find(({ name }) => name === node)!;
    const label = relation === null ? "" : words.spell(relation) + (is_optional ? "?" : "");
    const arrow = label && (is_backward ? ` <-${label}- ` : ` -${label}-> `);
    const name = !is_alias ? words.spell(concept) : declared.has(node) ? node : `${words.spell(concept)} as ${node}`;
    const features = columns
      .filter((column) => listed.includes(column.name))
      .map((column) => words.spellFeature(column.feature, concept) + markOf(column));
    declared.add(node);
    return arrow + name + (features.length > 0 ? `(${features.join(", ")})` : "");
  };
  return paths.map((path) => path.map(stepText).join(""));
}

/** The text, and the sketch as the server will read it: a new column can rename another, also in the clauses. */
export function write(draft: Sketch, words: Vocabulary): { text: string; sketch: Sketch } {
  if (draft.nodes.length === 0) return { text: "", sketch: draft };
  const paths = draft.fixedPaths ?? fewestPaths(draft);
  const order = paths.flat().map(({ node }) => node);
  const nodes = draft.nodes.toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
  const sketch = renamed({ ...draft, nodes, edges: paths.flatMap(edgesAlong) }, namesOf(nodes, draft.columns));
  const lines = [
    ...sketch.comments,
    ...sketch.prefixes,
    ...pathLines(paths, draft, words),
    ...sketch.where.map((condition) => `where ${condition}`),
    sketch.order_by.length > 0 && `order by ${sketch.order_by.join(", ")}`,
    sketch.limit !== null && `limit ${sketch.limit}`,
    sketch.offset !== null && `offset ${sketch.offset}`,
  ];
  return { text: lines.filter(Boolean).join("\n"), sketch };
}
