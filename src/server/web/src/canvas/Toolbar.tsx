import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { useShortcuts } from "../shell/shortcuts";
import { Button, Combobox, type Option } from "../ui";
import { matching } from "../ui/Combobox";
import { type Contour, contourColour, contourDashes } from "./Contours";
import type { Tool } from "./gestures";
import type { GraphModel } from "./model";

function optionsOf({ nodes, edges }: GraphModel): Option[] {
  const labels = new Map(nodes.map(({ id, label }) => [id, label]));
  return [
    ...nodes.map(({ id, label, kind, owner, note }) => {
      return { value: id, label, tone: kind, keywords: note, detail: owner === undefined ? kind : labels.get(owner) };
    }),
    ...edges.flatMap(({ id, label, kind, from, to, note }): Option[] => {
      const detail = `${labels.get(from)} → ${labels.get(to)}`;
      return label && kind !== "parent" ? [{ value: id, label, tone: "plain", keywords: note, detail }] : [];
    }),
  ];
}

interface SearchProps {
  model: GraphModel;
  onMatch: (ids: string[] | undefined) => void;
  onChoose: (id: string) => void;
}

export function Search({ model, onMatch, onChoose }: SearchProps) {
  const options = useMemo(() => optionsOf(model), [model]);
  const input = useRef<HTMLInputElement>(null);
  useShortcuts("In a graph", [{ keys: "/", does: "Search the graph", run: () => input.current?.focus() }]);
  return (
    <Combobox
      aria-label="Search the graph"
      placeholder="Search  /"
      inputRef={input}
      options={options}
      value=""
      onType={(text) => onMatch(text.trim() ? matching(options, text).map(({ value }) => value) : undefined)}
      onChange={onChoose}
    />
  );
}

interface ToolsProps {
  tool: Tool;
  setTool: (tool: Tool) => void;
  canDraw: boolean;
  canConnect: boolean;
}

export function Tools({ tool, setTool, canDraw, canConnect }: ToolsProps) {
  const toggle = (other: Tool) => () => setTool(tool === other ? "move" : other);
  useShortcuts("In a graph", [
    canDraw && { keys: "d", does: "Draw a contour, or hold Shift and drag", run: toggle("draw") },
    canConnect && { keys: "l", does: "Drag out a relation, or hold Shift and drag", run: toggle("connect") },
    tool !== "move" && { keys: "Escape", does: "Put the tool down", run: () => setTool("move") },
  ]);
  const common = (own: Tool) => ({ look: "quiet", "aria-pressed": tool === own, onClick: toggle(own) }) as const;
  if (!canDraw && !canConnect) return null;
  return (
    <div class="canvas-group" role="group" aria-label="Tools">
      <Button {...common("move")} icon="pointer" label="Select and move" />
      {canDraw && (
        <Button {...common("draw")} icon="draw" title="Draw a contour (d, or Shift-drag)">
          Draw
        </Button>
      )}
      {canConnect && (
        <Button {...common("connect")} icon="connect" title="Drag from one concept to another (l, or Shift-drag)">
          Connect
        </Button>
      )}
    </div>
  );
}

interface ZoomProps {
  onZoom: (factor: number) => void;
  onFit: () => void;
  onTidy: () => void;
}

export function Zoom({ onZoom, onFit, onTidy }: ZoomProps) {
  const [zoomIn, zoomOut] = [() => onZoom(1.4), () => onZoom(1 / 1.4)];
  return (
    <div class="canvas-group" role="group" aria-label="View">
      <Button look="quiet" icon="minus" label="Zoom out" keys="-" onClick={zoomOut} />
      <Button look="quiet" icon="plus" label="Zoom in" keys="+" onClick={zoomIn} />
      <Button look="quiet" icon="fit" label="Show the whole graph" keys="0" onClick={onFit} />
      <Button look="quiet" icon="graph" label="Lay the graph out afresh" onClick={onTidy} />
    </div>
  );
}

/** More would cover the graph. */
const MOST_IN_LEGEND = 12;

export function Legend({ contours, children }: { contours: Contour[]; children?: ComponentChildren }) {
  return (
    <ul class="canvas-legend" aria-label="Legend">
      {contours.slice(0, MOST_IN_LEGEND).map(
        ({ label, colour }, index) =>
          label && (
            <li>
              <svg width={20} height={12} aria-hidden="true" style={{ color: contourColour(colour ?? index) }}>
                <rect
                  class="contour"
                  x={1}
                  y={1}
                  width={18}
                  height={10}
                  rx={5}
                  stroke-dasharray={contourDashes(colour ?? index)}
                />
              </svg>
              {label}
            </li>
          ),
      )}
      {contours.length > MOST_IN_LEGEND && <li>and {contours.length - MOST_IN_LEGEND} more</li>}
      {children && <li class="muted">{children}</li>}
    </ul>
  );
}
