// Which chart suits an answer, and the points and axes that it has.
import type { Page, Term } from "../api";
import { kindOf } from "./datatypes";

export const CHART_KINDS = ["bar", "line", "scatter"] as const;
/** In place of a measure. No variable has a space. */
export const ROW_COUNT = "number of rows";

export type ChartKind = (typeof CHART_KINDS)[number];

export interface Series {
  name: string;
  scale: "number" | "time" | "text";
  terms: (Term | null)[];
}

export interface Plan {
  kind: ChartKind;
  x: Series;
  /** Without it, the rows are counted for each x. */
  y: Series | undefined;
}

export interface Mark {
  x: Term;
  y: number;
  /** As the answer has it. */
  value: string;
}

function scaleOf({ datatype }: Term): Series["scale"] {
  const kind = kindOf(datatype);
  return kind === "number" ? "number" : kind === "date" || kind === "dateTime" ? "time" : "text";
}

export function seriesOf({ columns, rows }: Page): Series[] {
  return columns.map((name, index) => {
    const terms = rows.map((row) => row[index] ?? null);
    const [scale = "text", another] = new Set(terms.flatMap((term) => (term ? scaleOf(term) : [])));
    return { name, terms, scale: another ? "text" : scale };
  });
}

/** NaN if it has no place on an axis. A time without a zone is taken as UTC. */
export function positionOf(term: Term): number {
  if (scaleOf(term) !== "time") return Number(term.value);
  const [, day, time = "T00:00:00", zone = "Z"] = /^(.+?)(T[\d:.]+)?(Z|[+-]\d\d:\d\d)?$/.exec(term.value) ?? [];
  return Date.parse(day + time + zone);
}

/** What was asked for, as far as the columns allow, and for the rest what they suggest. */
export function planOf(all: Series[], wanted: { chart?: string; x?: string; y?: string }): Plan | undefined {
  const ofScale = (scale: Series["scale"]) => all.filter((series) => series.scale === scale);
  const x = all.find(({ name }) => name === wanted.x) ?? ofScale("time")[0] ?? ofScale("text")[0] ?? all[0];
  if (!x) return undefined;
  const measures = ofScale("number").filter((series) => series !== x);
  const y = wanted.y === ROW_COUNT ? undefined : (measures.find(({ name }) => name === wanted.y) ?? measures[0]);
  const repeats = y !== undefined && new Set(x.terms.map((term) => term?.value)).size < x.terms.length;
  const suggested = x.scale === "time" && !repeats ? "line" : y ? "scatter" : "bar";
  return { x, y, kind: x.scale === "text" ? "bar" : (CHART_KINDS.find((kind) => kind === wanted.chart) ?? suggested) };
}

/** With the number of rows that can't be drawn. */
export function marksOf({ x, y, kind }: Plan): { marks: Mark[]; omitted: number } {
  const points = x.terms.flatMap((term, row): Mark[] => {
    const value = y ? y.terms[row]?.value : "1";
    const isPlaced = term && (kind === "bar" || Number.isFinite(positionOf(term)));
    return isPlaced && value !== undefined && Number.isFinite(Number(value))
      ? [{ x: term, y: Number(value), value }]
      : [];
  });
  const omitted = x.terms.length - points.length;
  if (y) return { marks: points, omitted };
  const counts = new Map<string, Mark>();
  for (const point of points) {
    const count = (counts.get(point.x.value)?.y ?? 0) + 1;
    counts.set(point.x.value, { x: point.x, y: count, value: String(count) });
  }
  const order = (a: Mark, b: Mark) => (x.scale === "text" ? b.y - a.y : positionOf(a.x) - positionOf(b.x));
  return { marks: [...counts.values()].sort(order), omitted };
}

export interface Axis {
  /** From 0 to 1. */
  share: (value: number) => number;
  ticks: { value: number; label: string }[];
}

const multiples = (step: number, first: number, last: number) =>
  Array.from({ length: Math.min(50, last - first + 1) }, (_, index) => (first + index) * step);

/** It ends at round numbers. */
export function numberAxis(values: number[]): Axis {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = most > least ? 0 : Math.abs(most) / 10 || 1;
  const rough = Math.max((most - least + 2 * margin) / 5, values.every(Number.isInteger) ? 1 : 0);
  const step =
    [1, 2, 5, 10].map((unit) => unit * 10 ** Math.floor(Math.log10(rough))).find((size) => size >= rough) ?? rough;
  const [first, last] = [Math.floor((least - margin) / step), Math.ceil((most + margin) / step)];
  const notation = step >= 1e15 || step < 1e-6 ? "scientific" : step >= 1e4 ? "compact" : "standard";
  const numbers = new Intl.NumberFormat("en", { notation, maximumSignificantDigits: 12, useGrouping: most >= 1e4 });
  return {
    share: (value) => (value / step - first) / (last - first || 1),
    ticks: multiples(step, first, last).map((value) => ({ value, label: numbers.format(value) })),
  };
}

const DAY = 86400e3;
const MONTH = 30.44 * DAY;
const SECOND_STEPS = [1, 5, 15, 60, 300, 900, 3600, 10800, 21600, 43200, 86400, 172800, 604800, 1209600];
const MONTH_STEPS = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000];

/** Round moments that cover the range, and how much of an ISO date tells them apart. */
function momentsFor(least: number, most: number): [number[], number] {
  const rough = (most - least) / 5 || DAY;
  const seconds = SECOND_STEPS.find((size) => size * 1000 >= rough);
  if (seconds) {
    const step = seconds * 1000;
    return [
      multiples(step, Math.floor(least / step), Math.ceil(most / step)),
      step >= DAY ? 10 : seconds >= 60 ? 16 : 19,
    ];
  }
  const step = MONTH_STEPS.find((size) => size * MONTH >= rough) ?? 24000;
  const months = multiples(step, Math.floor(least / MONTH / step) - 1, Math.ceil(most / MONTH / step) + 1);
  return [months.map((month) => Date.UTC(1970, month)), step >= 12 ? 4 : 7];
}

export function timeAxis(values: number[]): Axis {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const [moments, length] = momentsFor(least, most);
  return {
    share: (value) => (most > least ? (value - least) / (most - least) : 0.5),
    ticks: moments
      .filter((value) => value >= least && value <= most)
      .map((value) => ({ value, label: new Date(value).toISOString().slice(0, length).replace("T", " ") })),
  };
}
