// The share of the values in each of some bins of equal width. There are none if the values have no spread.
import type { FrequentValue, ProfiledValue } from "../api";

const BINS = 20;

/** A share of the values, spread evenly from one magnitude to another. */
interface Span {
  start: number;
  end: number;
  share: number;
}

/** NaN for what is neither a number nor a time. */
const magnitudeOf = (value: ProfiledValue) => (typeof value === "number" ? value : Date.parse(String(value)));

function binned(spans: Span[]): number[] {
  const [least, most] = [Math.min(...spans.map(({ start }) => start)), Math.max(...spans.map(({ end }) => end))];
  if (!(least < most)) return [];
  const placeOf = (magnitude: number) => ((magnitude - least) / (most - least)) * BINS;
  const partIn = (bin: number, start: number, end: number) =>
    start === end
      ? Number(Math.min(BINS - 1, Math.floor(start)) === bin)
      : Math.max(0, Math.min(end, bin + 1) - Math.max(start, bin)) / (end - start);
  return Array.from({ length: BINS }, (_, bin) =>
    spans.reduce((total, { start, end, share }) => total + share * partIn(bin, placeOf(start), placeOf(end)), 0),
  );
}

/** Exact, for when every value is known. */
export function histogramOfValues(values: FrequentValue[], total: number): number[] {
  const spans = values.map(({ value, count }) => ({
    start: magnitudeOf(value),
    end: magnitudeOf(value),
    share: count / total,
  }));
  return binned(spans.filter(({ start }) => Number.isFinite(start)));
}

/** An estimate: as many values lie between each two. */
export function histogramOfPercentiles(percentiles: ProfiledValue[]): number[] {
  const points = percentiles.map(magnitudeOf).filter(Number.isFinite);
  return binned(points.slice(1).map((end, index) => ({ start: points[index]!, end, share: 1 / (points.length - 1) })));
}
