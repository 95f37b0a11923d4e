import type { ProfiledValue } from "../api";

const BINS = 20;

/** NaN for what is neither a number nor a time. */
const magnitudeOf = (value: ProfiledValue) => (typeof value === "number" ? value : Date.parse(String(value)));

/**
 * The share of the values in each of some bins of equal width, from their percentiles: a hundredth lies between each two.
 * Empty if they have no spread.
 */
export function histogramOf(percentiles: ProfiledValue[]): number[] {
  const points = percentiles.map(magnitudeOf).filter(Number.isFinite);
  const [least, most] = [points[0] ?? 0, points.at(-1) ?? 0];
  if (least === most) return [];
  const places = points.map((point) => ((point - least) / (most - least)) * BINS);
  const spans = places.slice(1).map((end, index) => [places[index]!, end] as const);
  return Array.from({ length: BINS }, (_, bin) => {
    const partIn = ([start, end]: readonly [number, number]) =>
      start === end
        ? Number(Math.min(BINS - 1, Math.floor(start)) === bin)
        : Math.max(0, Math.min(end, bin + 1) - Math.max(start, bin)) / (end - start);
    return spans.reduce((total, span) => total + partIn(span), 0) / spans.length;
  });
}
