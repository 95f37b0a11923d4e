// Decides where everything goes: the hubs, then their edges and labels, then the satellites in the room that is left.
import {
  type Box,
  boxAt,
  BoxIndex,
  cheapest,
  curveBetween,
  minus,
  overlap,
  padded,
  plus,
  type Point,
  type Size,
  square,
  trace,
} from "./geometry";
import { placeHubs, STRETCH } from "./hubs";
import type { Place, Places } from "./memory";
import { type GraphEdge, type GraphModel, type GraphNode, LOOP_SIZE, sizeOfLabel, sizeOfNode } from "./model";

export interface Route {
  /** How far its control point is to the side; for a loop, how large it is. */
  bend: number;
  points: Point[];
  middle: Point;
  label: Box;
}

export interface Arrangement extends GraphModel {
  boxes: Map<string, Box>;
  routes: Map<string, Route>;
}

const GAP = 7;
const LABEL_STOPS = [0.5, 0.43, 0.57, 0.36, 0.64, 0.29, 0.71, 0.22, 0.78, 0.15, 0.85];

/** From the straightest outwards, so that any number of edges between two nodes fan out evenly. */
function bendsFor(siblings: number): number[] {
  const count = siblings + 6;
  return Array.from({ length: count }, (_, index) => 80 * (index - (count - 1) / 2)).sort(
    (a, b) => Math.abs(a) - Math.abs(b),
  );
}

/** Offsets from a hub, on ever larger ellipses. */
function* orbits(): Generator<Point & { radius: number }> {
  for (let radius = 54; ; radius += 9) {
    const steps = 4 * Math.round(radius / 9);
    for (let step = 0; step < steps; step++) {
      const angle = (2 * Math.PI * step) / steps;
      yield { x: Math.round(STRETCH * radius * Math.sin(angle)), y: Math.round(-radius * Math.cos(angle)), radius };
    }
  }
}

class Arranger {
  readonly boxes = new Map<string, Box>();
  readonly routes = new Map<string, Route>();
  /** Nodes and labels, which nothing may cover. */
  private readonly solids = new BoxIndex();
  /** Edges and spokes, which had better not be covered. */
  private readonly lines = new BoxIndex();
  private readonly bendsTaken = new Map<string, number[]>();

  put(id: string, box: Box): void {
    this.boxes.set(id, box);
    this.solids.add(box);
  }

  /** The edges between two nodes each get another bend, and one that misses other nodes if it can. */
  chooseBend({ from, to }: GraphEdge, siblings: number): number {
    const [a, b] = [this.boxes.get(from)!, this.boxes.get(to)!];
    const taken = this.bendsTaken.get(pairOf(from, to)) ?? [];
    this.bendsTaken.set(pairOf(from, to), taken);
    const way = from <= to ? 1 : -1;
    const isBlocked = (bend: number) =>
      trace(curveBetween(a, b, bend * way), 16).some((at) => this.solids.hits(square(at, 24), a, b));
    const free = bendsFor(siblings).filter((bend) => !taken.includes(bend));
    const bend = from === to ? LOOP_SIZE * (1 + taken.length / 3) : cheapest(free, (each) => Number(isBlocked(each)));
    taken.push(bend);
    return bend * way;
  }

  route(edge: GraphEdge, bend: number): void {
    const [a, b] = [this.boxes.get(edge.from)!, this.boxes.get(edge.to)!];
    const route = a === b ? loop(a, bend, sizeOfLabel(edge)) : this.curve(a, b, bend, sizeOfLabel(edge));
    this.routes.set(edge.id, route);
    if (edge.label) this.solids.add(route.label);
    for (const point of route.points) this.lines.add(square(point, 6));
  }

  private curve(a: Box, b: Box, bend: number, size: Size): Route {
    const curve = curveBetween(a, b, bend);
    const spots = LABEL_STOPS.map((t) => boxAt(curve(t), size));
    const label = cheapest(spots, (box) => 2 * Number(this.solids.hits(padded(box, 2))) + Number(this.lines.hits(box)));
    return { bend, label, points: trace(curve), middle: curve(0.5) };
  }

  canStay({ owner }: GraphNode, place: Place, size: Size): boolean {
    const box = boxAt(plus(this.boxes.get(owner!)!, place), size);
    return place.isPinned ?? (!this.solids.hits(padded(box, GAP)) && (place.isOnLine || !this.lines.hits(box)));
  }

  /** The nearest spot that covers nothing solid. Covering a line, or a spoke through a label, counts as distance. */
  findOrbit(hub: Box, size: Size): Place {
    let [best, least]: [Place, number] = [{ x: 0, y: 0 }, Infinity];
    for (const { radius, ...offset } of orbits()) {
      if (radius >= least) break;
      const box = boxAt(plus(hub, offset), size);
      if (overlap(box, padded(hub, 20)) || this.solids.hits(padded(box, GAP))) continue;
      const isSpokeBlocked = trace(curveBetween(hub, box)).some((at) => this.solids.hits(square(at, 2), hub));
      const isOnLine = this.lines.hits(box);
      const cost = radius + (isOnLine ? 90 : 0) + (isSpokeBlocked ? 36 : 0);
      if (cost < least) [best, least] = [{ ...offset, isOnLine }, cost];
    }
    return best;
  }

  putSatellite({ id, owner }: GraphNode, offset: Point, size: Size): void {
    const hub = this.boxes.get(owner!)!;
    this.put(id, boxAt(plus(hub, offset), size));
  }

  drawSpoke({ id, owner }: GraphNode): void {
    for (const at of trace(curveBetween(this.boxes.get(owner!)!, this.boxes.get(id)!))) this.lines.add(square(at, 2));
  }
}

const pairOf = (a: string, b: string) => (a < b ? `${a}\n${b}` : `${b}\n${a}`);

/** Above its node, where the style sheet has Cytoscape draw it. */
function loop(node: Point, bend: number, size: Size): Route {
  const middle = plus(node, { x: 0, y: -1.27 * bend });
  const [foot, top] = [square(node), square(middle)];
  const points = [curveBetween(foot, top, bend / 2), curveBetween(top, foot, bend / 2)].flatMap((half) => trace(half));
  return { bend, points, middle, label: boxAt(middle, size) };
}

function routeAll(arranger: Arranger, edges: GraphEdge[]): void {
  const siblings = new Map<string, number>();
  for (const { from, to } of edges) siblings.set(pairOf(from, to), (siblings.get(pairOf(from, to)) ?? 0) + 1);
  const bends = edges.map((edge) => arranger.chooseBend(edge, siblings.get(pairOf(edge.from, edge.to))!));
  edges.forEach((edge, index) => arranger.route(edge, bends[index]!));
}

/** A satellite stays where it was, unless something has come in its way. */
function placeSatellites(arranger: Arranger, satellites: GraphNode[], sizes: Map<string, Size>, places: Places): void {
  const movers = satellites.filter((node) => {
    const [place, size] = [places.get(node.id), sizes.get(node.id)!];
    const stays = place && arranger.canStay(node, place, size);
    if (stays) arranger.putSatellite(node, place, size);
    return !stays;
  });
  for (const node of satellites) if (arranger.boxes.has(node.id)) arranger.drawSpoke(node);
  for (const node of movers) {
    const offset = arranger.findOrbit(arranger.boxes.get(node.owner!)!, sizes.get(node.id)!);
    places.set(node.id, offset);
    arranger.putSatellite(node, offset, sizes.get(node.id)!);
    arranger.drawSpoke(node);
  }
}

/** Starts from `places`, and adds to it. */
export function arrange(model: GraphModel, places: Places): Arrangement {
  const sizes = new Map(model.nodes.map((node) => [node.id, sizeOfNode(node)]));
  const arranger = new Arranger();
  const { boxes, routes } = arranger;
  placeHubs(model, sizes, places);
  for (const { id, owner } of model.nodes)
    if (owner === undefined) arranger.put(id, boxAt(places.get(id)!, sizes.get(id)!));
  routeAll(
    arranger,
    model.edges.filter(({ from, to }) => boxes.has(from) && boxes.has(to)),
  );
  placeSatellites(
    arranger,
    model.nodes.filter(({ id }) => !boxes.has(id)),
    sizes,
    places,
  );
  routeAll(
    arranger,
    model.edges.filter(({ id }) => !routes.has(id)),
  );
  return { ...model, boxes, routes };
}

/** A hub in the overview, which has less room round its label. */
const compact = ({ width, height }: Size, scale = 1): Size => ({
  width: (width - 12) * scale,
  height: (height - 8) * scale,
});

/** The most by which hubs can be enlarged before two touch. */
export function roomToMagnify({ nodes, boxes }: Arrangement): number {
  const hubs = nodes
    .filter((node) => node.owner === undefined)
    .map(({ id }) => boxAt(boxes.get(id)!, compact(boxes.get(id)!)));
  let most = Infinity;
  hubs.forEach((a, index) => {
    for (const b of hubs.slice(0, index)) {
      const { x, y } = minus(a, b);
      most = Math.min(
        most,
        Math.max((2 * Math.abs(x)) / (a.width + b.width + 4), (2 * Math.abs(y)) / (a.height + b.height + 4)),
      );
    }
  });
  return Math.max(1, most);
}

/** What the overview shows: the hubs, enlarged, and the edges between them, without labels. */
export function overviewOf(all: Arrangement, magnification: number): Arrangement {
  const nodes = all.nodes.filter((node) => node.owner === undefined);
  const enlarged = (box: Box) => boxAt(box, compact(box, magnification));
  const boxes = new Map(nodes.map(({ id }) => [id, enlarged(all.boxes.get(id)!)]));
  const edges = all.edges.filter(({ from, to }) => boxes.has(from) && boxes.has(to));
  const bare = ({ id, from, to }: GraphEdge): Route => {
    const [a, b, { bend }] = [boxes.get(from)!, boxes.get(to)!, all.routes.get(id)!];
    if (a === b) return loop(a, bend * Math.max(1, magnification / 2), { width: 0, height: 0 });
    const curve = curveBetween(a, b, bend);
    return { bend, points: trace(curve), middle: curve(0.5), label: square(curve(0.5)) };
  };
  return { nodes, edges, boxes, routes: new Map(edges.map((edge) => [edge.id, bare(edge)])) };
}
