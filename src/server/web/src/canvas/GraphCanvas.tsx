import "./canvas.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Store, useLatest } from "../lib/store";
import { classes } from "../lib/text";
import { useShortcuts } from "../shell/shortcuts";
import { toast } from "../ui";
import { boxOf } from "./camera";
import { type Contour, Outline } from "./Contours";
import { elementAt, enclosedBy, followPointer, hubAt, isClick, type Stroke, type Tool } from "./gestures";
import { Plane, Ring, StrokePath, Tooltip } from "./layers";
import { recallPlaces } from "./memory";
import type { GraphModel } from "./model";
import { itemsOf, Navigator } from "./Navigator";
import { Legend, Search, Tools, Zoom } from "./Toolbar";
import { useScene } from "./useScene";

type Ids = Iterable<string>;

interface GraphCanvasProps {
  /** Canvases of one name share their positions. The global graph's is "global". */
  name: string;
  label: string;
  model: GraphModel;
  /** With a ring. */
  selected?: Ids;
  /** Filled with their colour. */
  marked?: Ids;
  dimmed?: Ids;
  contours?: Contour[];
  /** Brought into view whenever this list changes. */
  reveal?: Ids;
  /** For a click on a node or an edge, or Enter. A click on the background has no id. */
  onPick?: (id: string | undefined, event: MouseEvent | KeyboardEvent) => void;
  /** Offers the Draw tool, and gets the ids of the nodes and edges inside each contour that is drawn. */
  onDraw?: (ids: string[], event: MouseEvent) => void;
  /** Offers the Connect tool, for dragging from one hub to another. */
  onConnect?: (from: string, to: string) => void;
  /** For what is chosen in the search, which is brought into view in any case. */
  onFind?: (id: string) => void;
  /** The tool that it starts with. */
  tool?: Tool;
  /** At the top right. */
  actions?: ComponentChildren;
  /** A line of advice at the bottom left. */
  hint?: string;
}

const TOOL_HINTS = {
  move: undefined,
  draw: "Draw round what you want, with the button held down.",
  connect: "Drag from one concept to another.",
};

/** Shows a graph, and reports what people do with it. What is selected or marked is the caller's to keep. */
export function GraphCanvas(props: GraphCanvasProps) {
  return <Canvas key={props.name} {...props} />;
}

function Canvas(props: GraphCanvasProps) {
  const { name, label, contours = [], onDraw, onConnect } = props;
  const latest = useLatest(props);
  const container = useRef<HTMLDivElement>(null);
  const tree = useRef<HTMLUListElement>(null);
  const stroke = useMemo(() => new Store<Stroke | undefined>(undefined), []);
  const [chosenTool, setTool] = useState(props.tool ?? "move");
  const [found, setFound] = useState<string[]>();
  const [place, setPlace] = useState<{ id: string; hub?: string }>();

  const pick = (id: string | undefined, event: MouseEvent) => {
    if (id !== undefined) setPlace({ id });
    latest.current.onPick?.(id, event);
  };
  const stage = useScene(name, props.model, container, pick);
  const { scene, camera, model, shown, viewport } = stage;
  const tool = { move: true, draw: onDraw, connect: onConnect }[chosenTool] ? chosenTool : "move";

  const items = useMemo(() => itemsOf(model), [model]);
  const cursor = useMemo(
    () => [...items.values()].flat().find(({ id, hub }) => id === place?.id && hub === (place.hub ?? hub)),
    [items, place],
  );
  const cursorBox = cursor && boxOf(shown, cursor.id);

  const [selected, marked, reveal] = [
    [...(props.selected ?? [])],
    [...(props.marked ?? [])],
    [...(props.reveal ?? [])],
  ];
  const dimmed = found ? [...shown.boxes.keys(), ...shown.routes.keys()] : [...(props.dimmed ?? [])];
  const owners =
    found && stage.isOverview
      ? model.nodes.filter(({ id }) => found.includes(id)).flatMap(({ owner }) => owner ?? [])
      : [];
  const states = { selected, marked, dimmed, found: [...(found ?? []), ...owners] };
  for (const [state, ids] of Object.entries(states)) {
    useLayoutEffect(() => scene?.paint(state as keyof typeof states, ids), [scene, shown, ids.join("\n")]);
  }
  useLayoutEffect(() => camera?.reveal(reveal), [camera, reveal.join("\n")]);

  const finishStroke = (done: Stroke, event: PointerEvent) => {
    const [first, last] = [done.points[0]!, done.points.at(-1)!];
    if (isClick(done, viewport.value.zoom)) return pick(elementAt(first, shown), event);
    if (done.tool === "draw") return latest.current.onDraw?.(enclosedBy(done.points, shown), event);
    const [from, to] = [hubAt(first, shown), hubAt(last, shown)];
    if (from !== undefined && to !== undefined) latest.current.onConnect?.(from, to);
  };
  const onPointerDown = (start: PointerEvent) => {
    const used = tool === "move" && start.shiftKey ? (onDraw ? "draw" : onConnect ? "connect" : tool) : tool;
    if (!scene || start.button !== 0 || used === "move") return;
    let points = [scene.toGraph(start)];
    if (used === "connect" && hubAt(points[0]!, shown) === undefined) return;
    followPointer(start, {
      move: (event) => stroke.set({ tool: used, points: (points = [...points, scene.toGraph(event)]) }),
      end: (event) => finishStroke({ tool: used, points }, event),
      stop: () => stroke.set(undefined),
    });
  };
  const goTo = (next: { id: string; hub?: string }) => {
    setPlace(next);
    camera?.reveal([next.id]);
  };
  const find = (id: string) => {
    goTo({ id });
    tree.current?.focus();
    props.onFind?.(id);
  };
  const tidy = () => {
    const before = recallPlaces(name);
    stage.replacePlaces(new Map());
    camera?.fit();
    toast("Laid the graph out afresh", { action: { label: "Undo", run: () => stage.replacePlaces(before) } });
  };

  useShortcuts("In a graph", [
    { keys: "g", does: "Put the focus on the graph", run: () => tree.current?.focus() },
    { keys: ["ArrowUp", "ArrowDown"], does: "Go to the previous or next" },
    { keys: "ArrowRight", does: "Go into a node, or along a relation" },
    { keys: "ArrowLeft", does: "Go back to the node" },
    { keys: ["Enter", " "], does: "Pick, as a click does" },
    { keys: ["+", "="], does: "Zoom in", run: () => camera?.zoomBy(1.4) },
    { keys: "-", does: "Zoom out", run: () => camera?.zoomBy(1 / 1.4) },
    { keys: "0", does: "Show the whole graph", run: () => camera?.fit() },
  ]);

  const isHiding = shown.nodes.length < model.nodes.length;
  return (
    <div class={classes("canvas", stage.isDragging && "dragging")} data-canvas={name} data-tool={tool}>
      <Plane viewport={viewport}>
        {contours.map((contour, index) => (
          <Outline shown={shown} contour={contour} index={index} magnification={stage.magnification} />
        ))}
      </Plane>
      <div class="canvas-stage" aria-hidden="true" onPointerDownCapture={onPointerDown}>
        <div ref={container} />
      </div>
      <Plane viewport={viewport}>
        {cursorBox && <Ring box={cursorBox} />}
        <StrokePath stroke={stroke} />
      </Plane>
      <Tooltip shown={shown} hovered={stage.hovered} viewport={viewport} />
      <div class="canvas-top">
        <Search model={model} onMatch={setFound} onChoose={find} />
        <Tools tool={tool} setTool={setTool} canDraw={!!onDraw} canConnect={!!onConnect} />
        <div class="canvas-actions row">{props.actions}</div>
      </div>
      <Navigator
        label={label}
        items={items}
        cursor={cursor}
        chosen={[...selected, ...marked]}
        treeRef={tree}
        onMove={goTo}
        onPick={(id, event) => props.onPick?.(id, event)}
      />
      <div class="canvas-bottom">
        <Legend contours={contours}>
          {TOOL_HINTS[tool] ?? (isHiding ? "Zoom in, or double-click a node, to see the details." : props.hint)}
        </Legend>
        <Zoom onZoom={(factor) => camera?.zoomBy(factor)} onFit={() => camera?.fit()} onTidy={tidy} />
      </div>
    </div>
  );
}
