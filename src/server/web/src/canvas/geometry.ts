export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** Its point is its centre. */
export type Box = Point & Size;

export const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const between = (a: Point, b: Point, t: number): Point => ({
  x: a.x + (b.x - a.x) * t,
  y: a.y + (b.y - a.y) * t,
});

export const boxAt = ({ x, y }: Point, { width, height }: Size): Box => ({ x, y, width, height });
export const square = ({ x, y }: Point, side = 0): Box => ({ x, y, width: side, height: side });
export const padded = (box: Box, by: number): Box =>
  boxAt(box, { width: box.width + 2 * by, height: box.height + 2 * by });

export function overlap(a: Box, b: Box): boolean {
  return 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
}

export function boundsOf(boxes: Box[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x - width / 2);
    right = Math.max(right, x + width / 2);
    top = Math.min(top, y - height / 2);
    bottom = Math.max(bottom, y + height / 2);
  }
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

export function centroid(points: Point[]): Point {
  const sum = points.reduce(plus, { x: 0, y: 0 });
  return { x: sum.x / (points.length || 1), y: sum.y / (points.length || 1) };
}

/** Its point at each t from 0 to 1. */
export type Curve = (t: number) => Point;

/** Where the line from a box's centre to a point leaves the box. */
function rim(box: Box, towards: Point): Point {
  const { x, y } = minus(towards, box);
  return between(box, towards, Math.min(1, box.width / 2 / Math.abs(x || 1e-9), box.height / 2 / Math.abs(y || 1e-9)));
}

/** From rim to rim, with its control point `bend` to the side of the middle, as Cytoscape draws it. */
export function curveBetween(a: Box, b: Box, bend = 0): Curve {
  const aside = bend / (distance(a, b) || 1);
  const control = plus(between(a, b, 0.5), { x: (a.y - b.y) * aside, y: (b.x - a.x) * aside });
  const [from, to] = [rim(a, bend ? control : b), rim(b, bend ? control : a)];
  return (t) => (bend ? between(between(from, control, t), between(control, to, t), t) : between(from, to, t));
}

/** Points along a curve, about `step` apart. */
export function trace(curve: Curve, step = 8): Point[] {
  const steps = Math.ceil(distance(curve(0), curve(1)) / step) || 1;
  return Array.from({ length: steps + 1 }, (_, index) => curve(index / steps));
}

/** By winding number, so a hand that goes round more than once, or crosses its own line, still encloses. */
export function encloses(outline: Point[], { x, y }: Point): boolean {
  let winding = 0;
  outline.forEach((a, index) => {
    const b = outline[(index + 1) % outline.length]!;
    const side = (b.x - a.x) * (y - a.y) - (x - a.x) * (b.y - a.y);
    if (a.y <= y && b.y > y && side > 0) winding++;
    if (a.y > y && b.y <= y && side < 0) winding--;
  });
  return winding !== 0;
}

/** Finds the boxes that a box overlaps, without looking at all of them. */
export class BoxIndex {
  private readonly cells = new Map<number, Box[]>();

  add(box: Box): void {
    for (const key of this.keysOf(box)) {
      if (!this.cells.has(key)) this.cells.set(key, []);
      this.cells.get(key)!.push(box);
    }
  }

  hits(box: Box, ...ignored: Box[]): boolean {
    const isHit = (other: Box) => overlap(box, other) && !ignored.includes(other);
    return this.keysOf(box).some((key) => this.cells.get(key)?.some(isHit));
  }

  private keysOf({ x, y, width, height }: Box): number[] {
    const keys = [];
    for (let column = (x - width / 2) >> 7; column <= (x + width / 2) >> 7; column++) {
      for (let row = (y - height / 2) >> 7; row <= (y + height / 2) >> 7; row++) keys.push(column * 4096 + row);
    }
    return keys;
  }
}

/** The first of the cheapest. It stops at one that costs nothing. */
export function cheapest<T>(candidates: Iterable<T>, costOf: (candidate: T) => number): T {
  let [best, least] = [undefined as T, Infinity];
  for (const candidate of candidates) {
    const cost = costOf(candidate);
    if (cost < least || best === undefined) [best, least] = [candidate, cost];
    if (least === 0) break;
  }
  return best;
}
