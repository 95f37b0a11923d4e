import type { Point, Size } from "./geometry";

/** A node with an owner is a satellite, as a feature is of its concept. The others are hubs. */
export interface GraphNode {
  id: string;
  label: string;
  kind: "concept" | "feature" | "source" | "wrapper" | "attribute";
  /** A hub, which it lies beside, is tied to and moves with. It is hidden in the overview. */
  owner?: string;
  isKey?: boolean;
  /** For the tooltip, screen readers and the search. */
  note?: string;
  /** Where a hub goes until it is dragged, in place of the automatic layout. */
  at?: Point;
}

export interface GraphEdge {
  /** No node may have it too. */
  id: string;
  from: string;
  to: string;
  label?: string;
  /** By default a relation, which is an arrow. "parent" is dashed with a hollow head, and "link" has no head. */
  kind?: "relation" | "parent" | "link";
  isKey?: boolean;
  note?: string;
}

export interface GraphModel {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

/** Without repeated ids, and without edges and owners that lead nowhere. */
export function wellFormed(model: GraphModel): GraphModel {
  const nodes = new Map(model.nodes.map((node) => [node.id, node]));
  const edges = new Map(model.edges.map((edge) => [edge.id, edge]));
  const isHub = (id: string) => nodes.has(id) && nodes.get(id)!.owner === undefined;
  return {
    nodes: [...nodes.values()].map((node) => (isHub(node.owner ?? node.id) ? node : { ...node, owner: undefined })),
    edges: [...edges.values()].filter(({ id, from, to }) => !nodes.has(id) && nodes.has(from) && nodes.has(to)),
  };
}

export const FONT_FAMILY = "system-ui, Segoe UI, Roboto, Noto Sans, Liberation Sans, sans-serif";
export const FONT_SIZE = { hub: 14, satellite: 12, edge: 12 };
export const KEY_WIDTH = 14;
export const LOOP_SIZE = 58;

const pen = document.createElement("canvas").getContext("2d")!;

/** A long label is cut in the middle, since names tend to differ at their ends. */
export function shortened(label: string): string {
  const letters = [...label.replace(/\s+/g, " ")];
  return letters.length > 30 ? `${letters.slice(0, 16).join("")}…${letters.slice(-13).join("")}` : letters.join("");
}

function textWidth(label: string, size: number, weight: number): number {
  pen.font = `${weight} ${size}px ${FONT_FAMILY}`;
  return Math.ceil(pen.measureText(shortened(label)).width);
}

export function sizeOfNode({ label, owner, isKey }: GraphNode): Size {
  if (owner === undefined) return { width: Math.max(64, textWidth(label, FONT_SIZE.hub, 600) + 26), height: 36 };
  return { width: textWidth(label, FONT_SIZE.satellite, 400) + 20 + (isKey ? KEY_WIDTH : 0), height: 24 };
}

export function sizeOfLabel({ label }: GraphEdge): Size {
  return label ? { width: textWidth(label, FONT_SIZE.edge, 400) + 8, height: 18 } : { width: 0, height: 0 };
}
