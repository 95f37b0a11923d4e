// Where nodes were put, by workspace and canvas, so that a graph looks the same each time.
import { status } from "../api/status";
import { recall, remember } from "../lib/storage";
import type { Point } from "./geometry";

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

/** Keeps a node where it is when its id changes. */
export function carryPlace(canvas: string, oldId: string, newId: string): void {
  const places = recallPlaces(canvas);
  const place = places.get(oldId);
  if (place) rememberPlaces(canvas, places.set(newId, place));
}
