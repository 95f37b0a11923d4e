// Lays discs out so that their distances match those in the graph, by stochastic gradient descent (Zheng, Pawar and
// Goodman, "Graph Drawing by Stochastic Gradient Descent"). It is seeded: everybody sees the same picture.
import { type Box, boundsOf, cheapest, distance, type Point, square } from "./geometry";

export interface Disc extends Point {
  radius: number;
  neighbours: Set<Disc>;
}

/** Between the rims of neighbours, for the label of their edge. */
export const EDGE_ROOM = 24;
const ROUNDS = 30;

function seededRandom(): () => number {
  let state = 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** Longer between two that both have many neighbours, so that each can keep its own round it. */
function lengthOf(a: Disc, b: Disc): number {
  const crowd = Math.min(a.neighbours.size, b.neighbours.size);
  return (a.radius + b.radius + EDGE_ROOM) * Math.max(1, Math.sqrt(crowd / 2));
}

/** How far each disc of its component is, along the path with the fewest edges. */
function reachFrom(start: Disc): Map<Disc, number> {
  const reach = new Map([[start, 0]]);
  for (const [disc, far] of reach) {
    for (const next of disc.neighbours) {
      if (!reach.has(next)) reach.set(next, far + lengthOf(disc, next));
    }
  }
  return reach;
}

/** Moves both `share` of the way to being `wanted` apart. */
function pull(a: Disc, b: Disc, wanted: number, share: number): void {
  const apart = distance(a, b) || 1;
  const by = (share * (apart - wanted)) / (2 * apart);
  const [x, y] = [(a.x - b.x) * by, (a.y - b.y) * by];
  a.x -= x;
  a.y -= y;
  b.x += x;
  b.y += y;
}

function descend(discs: Disc[]): void {
  const random = seededRandom();
  for (const disc of discs) Object.assign(disc, { x: random() * 100, y: random() * 100 });
  const pairs = discs
    .flatMap((a, index) => {
      const reach = reachFrom(a);
      return discs.slice(0, index).map((b) => ({ a, b, wanted: reach.get(b)!, turn: random() }));
    })
    .sort((one, other) => one.turn - other.turn);
  const first = pairs.reduce((most, { wanted }) => Math.max(most, wanted), 0) ** 2;
  const last = pairs.reduce((least, { wanted }) => Math.min(least, wanted), Infinity) ** 2 / 20;
  for (let round = 0; round < ROUNDS; round++) {
    const rate = first * (last / first) ** (round / (ROUNDS - 1));
    for (const { a, b, wanted } of pairs) {
      pull(a, b, wanted, Math.min(1, rate / wanted ** 2));
      if (round > ROUNDS / 3 && distance(a, b) < a.radius + b.radius) pull(a, b, a.radius + b.radius, 1);
    }
    pairs.reverse();
  }
}

/** Pushes overlapping discs apart. The whole grows a little in each late round, so that this ends. */
function separate(discs: Disc[]): void {
  for (let round = 0, isCrowded = true; isCrowded && round < 300; round++) {
    isCrowded = false;
    discs.forEach((a, index) => {
      for (let other = 0; other < index; other++) {
        const b = discs[other]!;
        if (distance(a, b) >= a.radius + b.radius) continue;
        pull(a, b, a.radius + b.radius + 8, 1);
        isCrowded = true;
      }
    });
    if (round > 40) for (const disc of discs) Object.assign(disc, { x: disc.x * 1.01, y: disc.y * 1.01 });
  }
}

/** Turns them to fill a screen best. A few have room to spare, and read better from left to right. */
function level(discs: Disc[]): void {
  const turned = ({ x, y }: Point, angle: number) => ({
    x: x * Math.cos(angle) + y * Math.sin(angle),
    y: y * Math.cos(angle) - x * Math.sin(angle),
  });
  const angles = Array.from({ length: 90 }, (_, index) => (index * Math.PI) / 90);
  const best = cheapest(angles, (angle) => {
    const { width, height } = boundsOf(discs.map((disc) => square(turned(disc, angle))));
    return Math.max(discs.length > 4 ? width : 0, height);
  });
  for (const disc of discs) Object.assign(disc, turned(disc, best));
}

/** Sets the components in rows that make about a square. */
function shelve(components: Disc[][]): void {
  const bounds = components.map((discs): Box => boundsOf(discs.map((disc) => square(disc, 2 * disc.radius))));
  const area = bounds.reduce((total, { width, height }) => total + width * height, 0);
  const rowWidth = Math.max(Math.sqrt(area) * 1.15, ...bounds.map(({ width }) => width));
  let [left, top, rowHeight] = [0, 0, 0];
  bounds.forEach(({ x, y, width, height }, index) => {
    if (left + width > rowWidth) [left, top, rowHeight] = [0, top + rowHeight, 0];
    for (const disc of components[index]!) {
      disc.x += left + width / 2 - x;
      disc.y += top + height / 2 - y;
    }
    left += width;
    rowHeight = Math.max(rowHeight, height);
  });
}

export function layOutDiscs(discs: Disc[]): void {
  const components: Disc[][] = [];
  const left = new Set(discs);
  for (const disc of left) {
    const component = [...reachFrom(disc).keys()];
    for (const member of component) left.delete(member);
    descend(component);
    separate(component);
    level(component);
    components.push(component);
  }
  shelve(components.sort((a, b) => b.length - a.length));
}
