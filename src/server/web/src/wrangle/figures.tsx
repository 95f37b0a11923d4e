// Values and measures, as all parts of the view show them.
import type { Criterion } from "../api";

export const CRITERIA: Criterion[] = ["completeness", "accuracy", "consistency", "relevance"];

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const percent = (share: number | null): string => (share === null ? "–" : `${(share * 100).toFixed(1)}%`);

export function Value({ text }: { text: string | null }) {
  return text ? <>{text}</> : <span class="wrangle-missing" role="img" aria-label="No value" />;
}

export function Share({ share }: { share: number | null }) {
  if (share === null) return <Value text={null} />;
  return (
    <span class="wrangle-share">
      <span aria-hidden="true" style={{ "--share": share }} />
      {percent(share)}
    </span>
  );
}

/** In percentage points. Nothing, if it is too little to show. */
export function Movement({ from, to }: { from: number | null | undefined; to: number | null }) {
  const points = typeof from === "number" && to !== null ? Math.round((to - from) * 1000) / 10 : 0;
  if (points === 0) return null;
  return (
    <span class="wrangle-movement" data-tone={points > 0 ? "success" : "danger"} title={`It was ${percent(from!)}`}>
      {points > 0 ? "+" : "−"}
      {Math.abs(points).toFixed(1)}
    </span>
  );
}
