// Where nodes were put, by workspace and canvas, so that a graph looks the same each time.
import { status } from "../api/status";
import { recall, remember } from "../lib/storage";
import type { Point } from "./geometry";
import type { GraphModel } from "./model";

/** A satellite's is from its owner. */
export interface Place extends Point {
  /** Someone put it there, so it stays whatever is in the way. */
  isPinned?: true;
  /** It covers an edge for want of a better spot, so that is no reason to move it. */
  isOnLine?: boolean;
}

export type Places = Map<string, Place>;

const keyOf = (canvas: string) => `places:${status.value?.workspace}:${canvas}`;

export const recallPlaces = (canvas: string): Places => new Map(recall<[string, Place][]>(keyOf(canvas), []));
export const rememberPlaces = (canvas: string, places: Places): void => remember(keyOf(canvas), [...places]);

/** If one node has gone and one has come, it was probably renamed, so it stays where it was. */
export function followRenaming(places: Places, before: GraphModel, after: GraphModel): void {
  const present = new Set(after.nodes.map(({ id }) => id));
  const [gone, ...alsoGone] = before.nodes.filter(({ id }) => !present.has(id));
  const [fresh, ...alsoFresh] = after.nodes.filter(({ id }) => !places.has(id));
  const place = gone && places.get(gone.id);
  if (place && fresh && fresh.owner === gone.owner && alsoGone.length + alsoFresh.length === 0)
    places.set(fresh.id, place);
}
