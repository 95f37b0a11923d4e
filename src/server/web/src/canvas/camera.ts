// What a canvas looks at. It keeps the whole graph in view until the user goes elsewhere.
import { type Arrangement, overviewOf, roomToMagnify } from "./arrange";
import { type Box, boundsOf, padded, type Point } from "./geometry";
import type { Scene } from "./scene";

/** Below this zoom satellites can't be read, so the overview is shown. */
const DETAIL_ZOOM = 0.55;
const LARGEST_FIT = 1.2;

/** By how much hubs must grow to stay readable, in steps so that zooming seldom changes it. Undefined shows all. */
export function magnificationAt(zoom: number): number | undefined {
  return zoom >= DETAIL_ZOOM ? undefined : 1.2 ** Math.round(Math.log(0.85 / zoom) / Math.log(1.2));
}

/** Where each canvas was left, for the next view that has it. */
const lastLooks = new Map<string, { centre: Point; zoom: number }>();

export const boxOf = ({ boxes, routes }: Arrangement, id: string): Box | undefined =>
  boxes.get(id) ?? routes.get(id)?.label;

export class Camera {
  private isFitting: boolean;

  constructor(
    private readonly name: string,
    private readonly scene: Scene,
    private readonly arrangement: { readonly current: Arrangement },
  ) {
    const last = lastLooks.get(name);
    this.isFitting = !last;
    if (last) scene.lookAt(last.centre, last.zoom);
  }

  /** The user has taken over. */
  release(): void {
    this.isFitting = false;
  }

  leave(): void {
    if (this.isFitting) lastLooks.delete(this.name);
    else lastLooks.set(this.name, { centre: this.scene.extent, zoom: this.scene.viewport.zoom });
  }

  /** For when the graph or the canvas's size has changed. */
  adjust(): void {
    if (this.isFitting) this.fit(false);
  }

  fit(isAnimated = true): void {
    const all = this.arrangement.current;
    const { boxes, routes } = all;
    this.isFitting = true;
    if (boxes.size === 0) return;
    const bounds = padded(boundsOf([...boxes.values(), ...[...routes.values()].map(({ label }) => label)]), 10);
    const zoom = Math.min(LARGEST_FIT, this.scene.zoomToFit(bounds));
    // An enlarged hub at the rim may reach further than its satellites did.
    const wanted = magnificationAt(zoom);
    const hubs = wanted === undefined ? [] : overviewOf(all, Math.min(roomToMagnify(all), wanted)).boxes.values();
    const whole = boundsOf([bounds, ...hubs]);
    this.scene.lookAt(whole, Math.min(zoom, this.scene.zoomToFit(whole)), isAnimated);
  }

  zoomBy(factor: number): void {
    this.release();
    this.scene.lookAt(this.scene.extent, this.scene.viewport.zoom * factor, true);
  }

  /** Brings elements into view with their satellites, and close enough to read if they fit, unless they are so already. */
  reveal(ids: string[]): void {
    const { scene } = this;
    const all = this.arrangement.current;
    const satellites = all.nodes.filter(({ owner }) => owner !== undefined && ids.includes(owner)).map(({ id }) => id);
    const boxes = [...ids, ...satellites].flatMap((id) => boxOf(all, id) ?? []);
    if (boxes.length === 0) return;
    const [bounds, { extent }, { zoom }] = [boundsOf(boxes), scene, scene.viewport];
    const isInView =
      2 * Math.abs(bounds.x - extent.x) + bounds.width <= extent.width &&
      2 * Math.abs(bounds.y - extent.y) + bounds.height <= extent.height - 60 / zoom;
    if (isInView && zoom >= DETAIL_ZOOM) return;
    this.release();
    scene.lookAt(bounds, Math.min(zoom >= DETAIL_ZOOM ? zoom : 0.9, scene.zoomToFit(padded(bounds, 10))), true);
  }
}
