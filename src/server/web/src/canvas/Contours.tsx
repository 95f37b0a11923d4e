import { useMemo } from "preact/hooks";
import type { Arrangement } from "./arrange";
import { outlineOf } from "./bubbles";

export interface Contour {
  /** For the legend. Without it, it is not listed there. */
  label?: string;
  /** The ids of its nodes and edges. */
  members: Iterable<string>;
  /** Its number in the palette; by default its place in the list. */
  colour?: number;
}

const COLOURS = 7;
const DASHES = [undefined, "7 4", "2 4"];

/** As CSS. After seven the colours repeat, and the outlines are dashed. */
export const contourColour = (number: number): string => `var(--contour-${number % COLOURS})`;
export const contourDashes = (number: number) => DASHES[Math.floor(number / COLOURS) % DASHES.length];

interface OutlineProps {
  shown: Arrangement;
  contour: Contour;
  index: number;
  magnification: number;
}

/** Each lies a little further out than the one before, so that those round the same nodes can all be seen. */
export function Outline({ shown, contour, index, magnification }: OutlineProps) {
  const { label, colour = index } = contour;
  const members = [...contour.members];
  const margin = (10 + 4.5 * (index % 6)) * magnification;
  const path = useMemo(
    () => outlineOf(shown, new Set(members), margin, magnification),
    [shown, members.join("\n"), margin],
  );
  return (
    <path
      class="contour"
      data-label={label}
      d={path}
      style={{ color: contourColour(colour) }}
      stroke-dasharray={contourDashes(colour)}
    />
  );
}
