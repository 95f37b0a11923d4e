// What is drawn under and over Cytoscape's canvas.
import type { ComponentChildren } from "preact";
import { type Store, useStore } from "../lib/store";
import type { Arrangement } from "./arrange";
import { boxOf } from "./camera";
import { type Box, padded } from "./geometry";
import type { Stroke } from "./gestures";
import { shortened } from "./model";
import type { Viewport } from "./scene";

/** SVG in the graph's own coordinates. */
export function Plane({ viewport, children }: { viewport: Store<Viewport>; children: ComponentChildren }) {
  const { pan, zoom } = useStore(viewport);
  return (
    <svg class="canvas-plane" aria-hidden="true">
      <g transform={`translate(${pan.x} ${pan.y}) scale(${zoom})`}>{children}</g>
    </svg>
  );
}

export function Ring({ box }: { box: Box }) {
  const { x, y, width, height } = padded(box, 7);
  return <rect class="canvas-ring" x={x - width / 2} y={y - height / 2} width={width} height={height} rx={14} />;
}

export function StrokePath({ stroke }: { stroke: Store<Stroke | undefined> }) {
  const { tool, points } = useStore(stroke) ?? {};
  if (!points) return null;
  const drawn = tool === "connect" ? [points[0]!, points.at(-1)!] : points;
  return <polyline class="canvas-stroke" points={drawn.map(({ x, y }) => `${x},${y}`).join(" ")} />;
}

interface TooltipProps {
  shown: Arrangement;
  hovered: Store<string | undefined>;
  viewport: Store<Viewport>;
}

/** Says what the label under the pointer leaves out. */
export function Tooltip({ shown, hovered, viewport }: TooltipProps) {
  const id = useStore(hovered);
  const { pan, zoom } = useStore(viewport);
  const { label = "", note } =
    shown.nodes.find((node) => node.id === id) ?? shown.edges.find((edge) => edge.id === id) ?? {};
  const box = id === undefined ? undefined : boxOf(shown, id);
  if (!box) return null;
  const text = [(box.width === 0 || shortened(label) !== label) && label, note].filter(Boolean).join(" · ");
  const style = { left: box.x * zoom + pan.x, top: (box.y + box.height / 2) * zoom + pan.y + 8 };
  return (
    <div key={id} class="canvas-tooltip" style={style}>
      {text}
    </div>
  );
}
