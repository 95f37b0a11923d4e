// Drawing a contour and dragging out an edge, which take the pointer away from Cytoscape.
import type { Arrangement } from "./arrange";
import { boundsOf, distance, encloses, overlap, padded, type Point, square } from "./geometry";

export type Tool = "move" | "draw" | "connect";

export interface Stroke {
  tool: Tool;
  points: Point[];
}

/** Nodes by their centres. An edge needs its ends and its label, so one of two between the same nodes can be had. */
export function enclosedBy(outline: Point[], { boxes, edges, routes }: Arrangement): string[] {
  const nodes = new Set([...boxes].filter(([, box]) => encloses(outline, box)).map(([id]) => id));
  const inside = edges.filter(
    ({ id, from, to }) => nodes.has(from) && nodes.has(to) && encloses(outline, routes.get(id)!.label),
  );
  return [...nodes, ...inside.map(({ id }) => id)];
}

export function elementAt(point: Point, { boxes, routes }: Arrangement): string | undefined {
  const spot = square(point, 6);
  return ([...boxes].find(([, box]) => overlap(box, spot)) ??
    [...routes].find(
      ([, { label, points }]) => overlap(label, spot) || points.some((at) => distance(at, point) < 7),
    ))?.[0];
}

export function hubAt(point: Point, { nodes, boxes }: Arrangement): string | undefined {
  return nodes.find(({ id, owner }) => owner === undefined && overlap(padded(boxes.get(id)!, 6), square(point)))?.id;
}

/** A stroke that went nowhere. */
export function isClick({ points }: Stroke, zoom: number): boolean {
  const { width, height } = boundsOf(points.map((point) => square(point)));
  return Math.max(width, height) * zoom < 5;
}

/** Follows the pointer from `start` until it is let go. After Escape there is no `end`. */
export function followPointer(
  start: PointerEvent,
  on: { move: (event: PointerEvent) => void; end: (event: PointerEvent) => void; stop: () => void },
): void {
  const following = new AbortController();
  const options = { signal: following.signal, capture: true };
  const stop = () => {
    following.abort();
    on.stop();
  };
  const finish = (event: PointerEvent) => {
    stop();
    on.end(event);
  };
  const escape = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    stop();
  };
  start.preventDefault();
  start.stopPropagation();
  // A click would do so too. Otherwise the keys that follow go to a field.
  (document.activeElement as HTMLElement | null)?.blur();
  (start.currentTarget as Element).setPointerCapture(start.pointerId);
  window.addEventListener("pointermove", on.move, options);
  window.addEventListener("pointerup", finish, options);
  window.addEventListener("pointercancel", stop, options);
  window.addEventListener("keydown", escape, options);
}
