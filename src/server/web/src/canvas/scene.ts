// Cytoscape, behind the few things that a canvas asks of it.
import cytoscape, { type Core, type ElementDefinition, type EventObjectNode, type NodeSingular } from "cytoscape";
import type { Arrangement } from "./arrange";
import { type Box, minus, plus, type Point } from "./geometry";
import { shortened } from "./model";
import { stylesheet } from "./stylesheet";

export interface Viewport {
  pan: Point;
  zoom: number;
}

interface Listener {
  pick: (id: string | undefined, event: MouseEvent) => void;
  open: (id: string) => void;
  hover: (id: string | undefined) => void;
  drag: () => void;
  drop: (id: string, at: Point) => void;
  /** For every change of the viewport or the size. */
  view: () => void;
  /** For those that the user makes. */
  roam: () => void;
}

const spokeId = (satellite: string) => `\n${satellite}`;

function elementsOf({ nodes, edges, boxes, routes }: Arrangement, scale: number): ElementDefinition[] {
  const vertices = nodes.map(({ id, label, kind, owner, isKey }) => {
    const { x, y, width, height } = boxes.get(id)!;
    return {
      data: { id, label, text: shortened(label), kind, owner, isKey, width, height, scale },
      position: { x, y },
    };
  });
  const spokes = nodes
    .filter(({ owner }) => owner !== undefined)
    .map(({ id, owner, kind }) => ({
      data: { id: spokeId(id), source: owner, target: id, kind: "spoke", tone: kind, scale },
    }));
  const arrows = edges.map(({ id, from, to, label = "", kind = "relation", isKey }) => {
    const { bend, label: box, middle } = routes.get(id)!;
    const { x: labelX, y: labelY } = minus(box, middle);
    const text = box.width > 0 ? shortened(label) : "";
    return { data: { id, source: from, target: to, label, text, kind, isKey, bend, labelX, labelY, scale } };
  });
  return [...vertices, ...spokes, ...arrows];
}

export class Scene {
  private readonly cy: Core;
  /** What each element was made from, so that only those that change are touched. */
  private drawn = new Map<string, string>();

  constructor(container: HTMLElement, listener: Listener) {
    const options = { minZoom: 0.03, maxZoom: 2.5, boxSelectionEnabled: false, autounselectify: true };
    const cy = (this.cy = cytoscape({ container, style: stylesheet(), ...options }));
    const idOf = ({ target }: cytoscape.EventObject) => (target === cy ? undefined : (target as NodeSingular).id());
    cy.on("tap", (event) => listener.pick(idOf(event), event.originalEvent));
    cy.on("dbltap", "node", (event) => listener.open(idOf(event)!));
    cy.on("mouseover", "*", (event) => listener.hover(idOf(event)));
    cy.on("mouseout grab", "*", () => listener.hover(undefined));
    cy.on("viewport resize", listener.view);
    cy.on("dragpan scrollzoom pinchzoom", listener.roam);
    cy.on("grabon", "node", ({ target }: EventObjectNode) => this.carrySatellites(target, listener.drag));
    cy.on("dragfreeon", "node", ({ target }: EventObjectNode) => listener.drop(target.id(), target.position()));
  }

  private carrySatellites(hub: NodeSingular, onDrag: () => void): void {
    const satellites = this.cy.nodes().filter((node) => node.data("owner") === hub.id());
    const offsets = satellites.map((node: NodeSingular) => minus(node.position(), hub.position()));
    hub.removeListener("drag").on("drag", () => {
      satellites.positions((_, index) => plus(hub.position(), offsets[index]!));
      satellites.union(hub).forEach((node) => void this.drawn.delete(node.id()));
      onDrag();
    });
  }

  destroy(): void {
    this.cy.destroy();
  }

  restyle(): void {
    this.cy.style(stylesheet());
  }

  show(arrangement: Arrangement, magnification: number): void {
    const { cy } = this;
    const elements = elementsOf(arrangement, magnification);
    const wanted = new Map(elements.map((element) => [element.data.id!, JSON.stringify(element)]));
    cy.batch(() => {
      cy.remove(cy.elements().filter((element) => !wanted.has(element.id())));
      for (const { data, position } of elements) {
        const old = cy.getElementById(data.id!);
        if (old.empty() || this.drawn.get(data.id!) === wanted.get(data.id!)) continue;
        if (position && old.isNode()) old.data(data).position(position);
        else cy.remove(old);
      }
      cy.add(elements.filter(({ data }) => !cy.hasElementWithId(data.id!)));
    });
    this.drawn = wanted;
  }

  /** Gives the class to just these elements. A spoke is dimmed with its satellite. */
  paint(state: "selected" | "marked" | "dimmed" | "found", ids: string[]): void {
    const wanted = new Set(state === "dimmed" ? [...ids, ...ids.map(spokeId)] : ids);
    this.cy.batch(() => this.cy.elements().forEach((each) => void each.toggleClass(state, wanted.has(each.id()))));
  }

  get viewport(): Viewport {
    return { pan: { ...this.cy.pan() }, zoom: this.cy.zoom() };
  }

  /** The part of the graph's plane that is on the screen. */
  get extent(): Box {
    const { x1, y1, w, h } = this.cy.extent();
    return { x: x1 + w / 2, y: y1 + h / 2, width: w, height: h };
  }

  toGraph({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.cy.container()!.getBoundingClientRect();
    const { pan, zoom } = this.viewport;
    return { x: (clientX - left - pan.x) / zoom, y: (clientY - top - pan.y) / zoom };
  }

  /** The zoom at which a box fills the canvas, but for room for the tools. */
  zoomToFit({ width, height }: Box): number {
    return Math.min((this.cy.width() - 48) / width, (this.cy.height() - 104) / height);
  }

  lookAt(centre: Point, wantedZoom: number, isAnimated = false): void {
    const { cy } = this;
    const zoom = Math.min(cy.maxZoom(), Math.max(cy.minZoom(), wantedZoom));
    const pan = { x: cy.width() / 2 - centre.x * zoom, y: cy.height() / 2 - centre.y * zoom };
    cy.stop(true);
    if (!isAnimated || matchMedia("(prefers-reduced-motion: reduce)").matches) cy.viewport({ zoom, pan });
    else cy.animate({ zoom, pan }, { duration: 220, easing: "ease-in-out-sine" });
  }

  /** Cytoscape would notice a new size only after a while, and a new position never. */
  resize(): void {
    this.cy.resize();
  }
}
