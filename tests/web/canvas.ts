// Finds things on a graph canvas by their labels, and works it with the real mouse.
import { expect, type Locator, type Page } from "@playwright/test";
import type { Core, EdgeSingular, NodeSingular } from "../../src/server/web/node_modules/cytoscape";

interface Point {
  x: number;
  y: number;
}

/** A node, or an edge's label, in the page's pixels. Its point is its centre. */
export interface Shown extends Point {
  id: string;
  label: string;
  kind: string;
  width: number;
  height: number;
  fontSize: number;
  fill: string;
  states: string[];
}

/** Runs in the page. Null while the view is moving. */
function readCanvas(canvas: Element): Shown[] | null {
  const container = canvas.querySelector(".canvas-stage > div") as HTMLElement & { _cyreg: { cy: Core } };
  const { cy } = container._cyreg;
  if (cy.animated() || cy.width() !== container.clientWidth || cy.height() !== container.clientHeight) return null;
  const [{ left, top }, pan, zoom] = [container.getBoundingClientRect(), cy.pan(), cy.zoom()];
  const describe = (element: NodeSingular | EdgeSingular, at: Point, width: number, height: number): Shown => {
    const { id, label, kind, labelX = 0, labelY = 0 } = element.data() as Shown & { labelX?: number; labelY?: number };
    const [x, y] = [left + pan.x + (at.x + labelX) * zoom, top + pan.y + (at.y + labelY) * zoom];
    const fontSize = (element.numericStyle("font-size") as number) * zoom;
    const fill = element.style("background-color") as string;
    return {
      id,
      label,
      kind,
      x,
      y,
      width: width * zoom,
      height: height * zoom,
      fontSize,
      fill,
      states: element.classes(),
    };
  };
  const onlyLabel = { includeNodes: false, includeEdges: false, includeOverlays: false, includeUnderlays: false };
  return [
    ...cy.nodes().map((node) => describe(node, node.position(), node.width(), node.height())),
    ...cy.edges("[kind != 'spoke']").map((edge) => {
      const { w, h } = edge.data("text") ? edge.boundingBox(onlyLabel) : { w: 0, h: 0 };
      // Cytoscape pads that box generously.
      return describe(edge, edge.midpoint(), Math.max(0, w - 10), Math.max(0, h - 10));
    }),
  ];
}

/** Things are named by their label, or by their id where labels repeat. */
export class Canvas {
  readonly element: Locator;

  constructor(
    private readonly page: Page,
    name = "global",
  ) {
    this.element = page.locator(`[data-canvas="${name}"]:visible`);
  }

  async all(): Promise<Shown[]> {
    for (;;) {
      const shown = await this.element.evaluate(readCanvas);
      if (shown) return shown;
    }
  }

  /** Waits for them. */
  async find(...names: string[]): Promise<Shown[]> {
    let found: Shown[][] = [];
    const counts = async () => {
      const all = await this.all();
      found = names.map((name) => all.filter(({ id, label }) => name === id || name === label));
      return names.filter((_, index) => found[index]!.length !== 1);
    };
    await expect
      .poll(counts, { message: "names that are not on the canvas exactly once", intervals: [20, 50] })
      .toEqual([]);
    return found.flat();
  }

  async position(name: string): Promise<Point> {
    const { x, y } = (await this.find(name))[0]!;
    return { x, y };
  }

  /** The sorted labels of those in a state. Use it with expect.poll. */
  async labels(state?: "selected" | "marked" | "dimmed" | "found"): Promise<string[]> {
    const all = await this.all();
    return all.flatMap(({ label, states }) => (!state || states.includes(state) ? [label] : [])).sort();
  }

  async click(name: string): Promise<void> {
    const { x, y } = await this.position(name);
    await this.page.mouse.click(x, y);
  }

  /** Through these points, with the button down. */
  async drag(...[first, ...rest]: Point[]): Promise<void> {
    await this.page.mouse.move(first!.x, first!.y);
    await this.page.mouse.down();
    for (const { x, y } of rest) await this.page.mouse.move(x, y);
    await this.page.mouse.up();
  }

  /** One stroke that loops round just these nodes and edges. Choose the Draw tool first, or hold Shift. */
  async drawAround(...names: string[]): Promise<void> {
    const centres = await this.find(...names);
    const top = ({ x, y }: Point) => ({ x, y: y - 12 });
    const loops = centres.flatMap(({ x, y }) => [
      top({ x, y }),
      { x: x + 16, y: y + 9 },
      { x: x - 16, y: y + 9 },
      top({ x, y }),
    ]);
    await this.drag(...loops, ...centres.slice(1, -1).reverse().map(top));
  }

  /** The sorted labels of the nodes inside the contour of this label. */
  async inside(label: string): Promise<string[]> {
    const nodes = (await this.all()).filter(({ kind }) => !["relation", "parent", "link"].includes(kind));
    const paths = this.element.locator(`path.contour[data-label=${JSON.stringify(label)}]`);
    const labels = await paths.evaluate((path: SVGPathElement, all) => {
      const toPath = path.getScreenCTM()!.inverse();
      return all
        .filter(({ x, y }) => path.isPointInFill(new DOMPoint(x, y).matrixTransform(toPath)))
        .map((node) => node.label);
    }, nodes);
    return labels.sort();
  }
}
