// The outline of a set, in the manner of Bubble Sets: members raise a field, others cut into it, and the outline is
// where it crosses a level.
import { contours } from "d3-contour";
import type { Arrangement } from "./arrange";
import {
  type Box,
  boundsOf,
  between,
  cheapest,
  curveBetween,
  distance,
  overlap,
  padded,
  type Point,
  square,
  trace,
} from "./geometry";

const MOST_CELLS = 250_000;

/** From the rim of a box with rounded corners; negative inside it. */
function distanceFrom(box: Box, x: number, y: number): number {
  const corner = Math.min(10, box.height / 2);
  const dx = Math.abs(x - box.x) - box.width / 2 + corner;
  const dy = Math.abs(y - box.y) - box.height / 2 + corner;
  return Math.sqrt(Math.max(dx, 0) ** 2 + Math.max(dy, 0) ** 2) + Math.min(Math.max(dx, dy), 0) - corner;
}

/** The larger of the two, with the crease between them rounded over `blend`. */
function smoothMax(a: number, b: number, blend: number): number {
  return Math.max(a, b) + Math.max(blend - Math.abs(a - b), 0) ** 2 / (4 * blend);
}

/** At each point of a grid, how far it is inside the outline. */
class Field {
  private readonly cell: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly origin: Point;
  readonly depths: Float64Array;

  constructor(
    readonly bounds: Box,
    magnification: number,
  ) {
    this.cell = Math.max(3 * magnification, Math.sqrt((bounds.width * bounds.height) / MOST_CELLS));
    this.columns = Math.ceil(bounds.width / this.cell);
    this.rows = Math.ceil(bounds.height / this.cell);
    this.origin = { x: bounds.x - bounds.width / 2, y: bounds.y - bounds.height / 2 };
    this.depths = new Float64Array(this.columns * this.rows).fill(-1000);
  }

  /** Changes the depths within `reach` of a box. */
  near(box: Box, reach: number, change: (depth: number, away: number) => number): void {
    const { cell, columns, origin, depths } = this;
    const span = (from: number, half: number, cells: number) =>
      [Math.max(0, Math.floor((from - half - reach) / cell)), Math.min(cells, (from + half + reach) / cell)] as const;
    const [left, right] = span(box.x - origin.x, box.width / 2, columns);
    const [top, bottom] = span(box.y - origin.y, box.height / 2, this.rows);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const away = distanceFrom(box, origin.x + (column + 0.5) * cell, origin.y + (row + 0.5) * cell);
        depths[row * columns + column] = change(depths[row * columns + column]!, away);
      }
    }
  }

  path(): string {
    const { cell, origin } = this;
    const grid = contours().size([this.columns, this.rows]);
    const spell = ([x, y]: number[]) => `${(origin.x + x! * cell).toFixed(1)} ${(origin.y + y! * cell).toFixed(1)}`;
    const rings = grid.contour(this.depths as unknown as number[], 0).coordinates.flat();
    return rings.map((ring) => `M${ring.map(spell).join("L")}Z`).join("");
  }
}

/** The lines that hold the members together: their spokes and edges, and the shortest bridges between what is apart. */
function skeleton({ nodes, edges, boxes, routes }: Arrangement, members: Set<string>): Point[] {
  const groups = new Map(nodes.filter(({ id }) => members.has(id)).map(({ id }) => [id, id]));
  const lines: Point[][] = [];
  const join = (a: string, b: string, line = trace(curveBetween(boxes.get(a)!, boxes.get(b)!))) => {
    const [kept, gone] = [groups.get(a), groups.get(b)];
    if (kept !== undefined) for (const [id, group] of groups) if (group === gone) groups.set(id, kept);
    lines.push(line);
  };
  for (const { id, owner } of nodes) if (owner !== undefined && groups.has(id) && groups.has(owner)) join(owner, id);
  for (const { id, from, to } of edges) if (members.has(id)) join(from, to, routes.get(id)!.points);
  while (new Set(groups.values()).size > 1) {
    const ids = [...groups.keys()];
    const isInFirst = (id: string) => groups.get(id) === groups.get(ids[0]!);
    const others = ids.filter((id) => !isInFirst(id));
    const pairs = ids.filter(isInFirst).flatMap((a) => others.map((b) => [a, b] as const));
    join(...cheapest(pairs, ([a, b]) => distance(boxes.get(a)!, boxes.get(b)!)));
  }
  // Twice as dense, or the outline would be scalloped.
  return lines.flatMap((line) =>
    line.flatMap((point, index) => [point, between(point, line[index + 1] ?? point, 0.5)]),
  );
}

/** An SVG path, `margin` outside the members, which leaves out every other node and label. */
export function outlineOf(shown: Arrangement, members: Set<string>, margin: number, magnification: number): string {
  const labels = [...shown.routes].map(([id, { label }]) => [id, label] as const).filter(([, box]) => box.width > 0);
  const solids = [...shown.boxes, ...labels];
  const inside = solids.filter(([id]) => members.has(id)).map(([, box]) => box);
  const spine = skeleton(shown, members).map((point) => square(point));
  if (inside.length + spine.length === 0) return "";

  const blend = 30;
  const reach = margin + 2 * blend;
  const field = new Field(padded(boundsOf([...inside, ...spine]), reach), magnification);
  for (const point of spine) field.near(point, reach, (depth, away) => Math.max(depth, margin - away));
  for (const box of inside) field.near(box, reach, (depth, away) => smoothMax(depth, margin - 3 - away, blend));
  for (const [id, box] of solids) {
    if (members.has(id) || !overlap(box, field.bounds)) continue;
    field.near(box, reach, (depth, away) => -smoothMax(-depth, 2 - away, 8));
  }
  return field.path();
}
