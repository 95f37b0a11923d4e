// How Cytoscape draws. It knows no CSS variables, so the sheet is made again for each theme.
import type { EdgeSingular, NodeSingular, StylesheetJson } from "cytoscape";
import { ICONS } from "../ui/Icon";
import { FONT_FAMILY, FONT_SIZE, KEY_WIDTH, LOOP_SIZE } from "./model";

type Rules = Record<string, Record<string, unknown>>;

const KINDS = ["concept", "feature", "source", "wrapper", "attribute"];

const token = (name: string) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** A length that grows with the overview's magnification. */
const scaled = (length: number) => (element: NodeSingular | EdgeSingular) => length * (element.data("scale") as number);

function keyImage(colour: string): string {
  const path = `<path d="${ICONS.key}" fill="none" stroke="${colour}" stroke-width="1.7" stroke-linecap="round"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64" viewBox="0 0 16 16">${path}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

const nodeRules = (): Rules => ({
  node: {
    shape: "round-rectangle",
    "corner-radius": scaled(9),
    width: "data(width)",
    height: "data(height)",
    label: "data(text)",
    "font-family": FONT_FAMILY,
    "font-size": scaled(FONT_SIZE.hub),
    "font-weight": 600,
    "text-valign": "center",
    "text-margin-y": scaled(1),
    "border-width": scaled(1.5),
  },
  "node[owner]": { "corner-radius": 12, "font-size": FONT_SIZE.satellite, "font-weight": 400, "border-width": 1 },
  "node[owner][?isKey]": {
    "background-image": keyImage(token("feature-text")),
    "background-width": 12,
    "background-height": 12,
    "background-position-x": 8,
    "text-margin-x": KEY_WIDTH / 2,
    "border-width": 1.8,
  },
});

const edgeRules = (): Rules => ({
  edge: { width: scaled(1.3), "curve-style": "straight", "line-color": token("edge") },
  "edge[kind != 'spoke']": {
    label: "data(text)",
    color: token("muted"),
    "font-family": FONT_FAMILY,
    "font-size": FONT_SIZE.edge,
    "text-margin-x": "data(labelX)",
    "text-margin-y": "data(labelY)",
    "text-background-color": token("ground"),
    "text-background-opacity": 0.88,
    "text-background-padding": 2,
    "text-background-shape": "round-rectangle",
    "text-events": "yes",
    "target-arrow-shape": "triangle",
    "arrow-scale": (edge: EdgeSingular) => Math.sqrt(scaled(1)(edge)),
    "target-arrow-color": token("edge"),
  },
  "edge[?bend]": {
    "curve-style": "unbundled-bezier",
    "control-point-distances": "data(bend)",
    "edge-distances": "node-position",
    // Loops ignore that distance: each further one on a node is a third of this step larger.
    "control-point-step-size": (edge: EdgeSingular) => LOOP_SIZE * Math.max(1, scaled(0.5)(edge)),
    "loop-direction": "0deg",
    "loop-sweep": "50deg",
  },
  "edge[?isKey]": { width: scaled(2.6) },
  "edge[kind = 'parent']": {
    "line-style": "dashed",
    "target-arrow-fill": "hollow",
    "font-style": "italic",
    "arrow-scale": 1.3,
  },
  "edge[kind = 'link']": { "target-arrow-shape": "none" },
  "edge[kind = 'spoke']": { width: 1, "line-opacity": 0.55, events: "no" },
});

const kindRules = (kind: string): Rules => ({
  [`node[kind = '${kind}']`]: {
    "background-color": token(`${kind}-soft`),
    "border-color": token(kind),
    color: token(`${kind}-text`),
  },
  [`node[kind = '${kind}'].marked`]: {
    "background-color": token(kind),
    color: kind === "feature" ? "#231700" : token("on-accent"),
  },
  [`edge[tone = '${kind}']`]: { "line-color": token(kind) },
});

const stateRules = (): Rules => ({
  "node[owner][?isKey].marked": { "background-image": keyImage("#231700") },
  "edge.marked, edge.selected": {
    width: scaled(2.6),
    "line-color": token("accent"),
    "target-arrow-color": token("accent"),
    color: token("accent"),
    "z-index": 1,
  },
  "node.selected": { "outline-width": scaled(2.5), "outline-color": token("accent"), "outline-offset": scaled(3) },
  "edge.selected": { "underlay-color": token("accent"), "underlay-opacity": 0.16, "underlay-padding": scaled(6) },
  ".dimmed": { opacity: 0.28 },
  ".found": { opacity: 1, "underlay-color": token("accent"), "underlay-opacity": 0.25, "underlay-padding": scaled(7) },
  ":active": { "overlay-opacity": 0 },
  core: { "active-bg-opacity": 0 },
});

export function stylesheet(): StylesheetJson {
  const groups = [nodeRules(), edgeRules(), ...KINDS.map(kindRules), stateRules()];
  return groups.flatMap((rules) => Object.entries(rules).map(([selector, style]) => ({ selector, style })));
}
