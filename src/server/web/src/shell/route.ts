// The address is #/VIEW?NAME=VALUE&…, so that whatever a view keeps there can be shared and survives a reload.
import { Store, useStore } from "../lib/store";

const VIEWS = ["graph", "query", "sources", "links", "lake", "wrangle"] as const;

export type View = (typeof VIEWS)[number];
export type Parameters = Record<string, string | undefined>;
export interface Route {
  view: View;
  parameters: Parameters;
}

function parse(fragment: string): Route {
  const [, name, query] = /^#\/?([^?]*)\??(.*)$/s.exec(fragment) ?? [];
  const view = VIEWS.find((known) => known === name) ?? "graph";
  return { view, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

const route = new Store(parse(location.hash));
const lastVisits = new Map<View, Parameters>();

function follow(): void {
  lastVisits.set(route.value.view, route.value.parameters);
  route.set(parse(location.hash));
}

export const watchRoute = (): void => window.addEventListener("hashchange", follow);
export const useRoute = (): Route => useStore(route);

/** For a link's href. Parameters that are undefined are left out. */
export function hrefOf(view: View, parameters: Parameters = {}): string {
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return given.length > 0 ? `#/${view}?${new URLSearchParams(given).toString()}` : `#/${view}`;
}

/** With `replace`, the Back button skips the present address: for typing and selecting. */
export function navigate(view: View, parameters: Parameters = {}, { replace = false } = {}): void {
  const href = hrefOf(view, parameters);
  if (href === location.hash) return;
  history[replace ? "replaceState" : "pushState"](null, "", href);
  follow();
}

/** Changes some of this view's parameters, and keeps the others. */
export function setParameters(changes: Parameters, options?: { replace?: boolean }): void {
  navigate(route.value.view, { ...route.value.parameters, ...changes }, options);
}

/** Replaces a view's parameters without going to it. */
export function replaceParameters(view: View, parameters: Parameters): void {
  if (view === route.value.view) navigate(view, parameters, { replace: true });
  else lastVisits.set(view, parameters);
}

/** Where a view was left. */
export function lastParameters(view: View): Parameters | undefined {
  return view === route.value.view ? route.value.parameters : lastVisits.get(view);
}
