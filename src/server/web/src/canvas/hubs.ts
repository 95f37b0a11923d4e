// Places the hubs, each with room round it for its satellites.
import { centroid, cheapest, distance, type Point, type Size } from "./geometry";
import type { Places } from "./memory";
import type { GraphModel } from "./model";
import { type Disc, EDGE_ROOM, layOutDiscs } from "./stress";

/** Labels are wide, so the room is an ellipse: a disc, once x is divided by this. */
export const STRETCH = 1.5;

function radiusFor(hub: Size, satellites: Size[]): number {
  const area = [hub, ...satellites].reduce((total, { width, height }) => total + (width + 12) * (height + 12), 0);
  return Math.max(68, (hub.width + 110) / (2 * STRETCH), Math.sqrt((area * 2.1) / (Math.PI * STRETCH)));
}

function discsOf({ nodes, edges }: GraphModel, sizes: Map<string, Size>): Map<string, Disc> {
  const hubOf = new Map(nodes.map(({ id, owner }) => [id, owner ?? id]));
  const satellites = new Map(nodes.filter((node) => node.owner === undefined).map(({ id }) => [id, [] as Size[]]));
  for (const { id, owner } of nodes) if (owner !== undefined) satellites.get(owner)!.push(sizes.get(id)!);
  const discs = new Map<string, Disc>();
  for (const [id, own] of satellites) {
    discs.set(id, { x: 0, y: 0, radius: radiusFor(sizes.get(id)!, own), neighbours: new Set() });
  }
  for (const { from, to } of edges) {
    const [a, b] = [discs.get(hubOf.get(from)!)!, discs.get(hubOf.get(to)!)!];
    if (a === b) continue;
    a.neighbours.add(b);
    b.neighbours.add(a);
  }
  return discs;
}

function* spiral(centre: Point): Generator<Point> {
  for (let radius = 0; ; radius += 30) {
    for (let step = 0; step < 24; step++) {
      const angle = (step * Math.PI) / 12;
      yield { x: centre.x + radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) };
    }
  }
}

/** Finds a newcomer the free spot nearest to its neighbours. It will get satellites, so it gets room for some. */
function fitIn(disc: Disc, settled: Disc[]): void {
  const neighbours = settled.filter((other) => disc.neighbours.has(other));
  const roomOf = ({ radius }: Disc) => Math.max(radius, 100);
  const isFree = (point: Point) =>
    settled.every((other) => distance(point, other) >= roomOf(disc) + roomOf(other) + EDGE_ROOM);
  const spots = spiral(centroid(neighbours.length > 0 ? neighbours : settled));
  Object.assign(
    disc,
    cheapest(spots, (point) => (isFree(point) ? 0 : 1)),
  );
}

/** Gives every hub an entry in `places`. Those that have one stay, unless the graph is mostly new. */
export function placeHubs(model: GraphModel, sizes: Map<string, Size>, places: Places): void {
  for (const { id, at } of model.nodes) if (at && !places.get(id)?.isPinned) places.set(id, at);
  const discs = discsOf(model, sizes);
  const fixed = new Set(model.nodes.filter(({ id, at }) => at ?? places.get(id)?.isPinned).map(({ id }) => id));
  const settled: Disc[] = [];
  const newcomers = new Map<string, Disc>();
  for (const [id, disc] of discs) {
    const place = places.get(id);
    if (place) Object.assign(disc, { x: place.x / STRETCH, y: place.y });
    // One that was away may find its place taken.
    if (place && (fixed.has(id) || settled.every((other) => distance(disc, other) > 40))) settled.push(disc);
    else newcomers.set(id, disc);
  }
  const isAfresh = settled.length === 0 || (fixed.size === 0 && newcomers.size > settled.length + 3);
  if (isAfresh) layOutDiscs([...discs.values()]);
  for (const [id, disc] of isAfresh ? discs : newcomers) {
    if (!isAfresh) fitIn(disc, settled);
    settled.push(disc);
    places.set(id, { x: Math.round(disc.x * STRETCH), y: Math.round(disc.y) });
  }
}
