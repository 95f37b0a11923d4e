// Small questions about sources and their wrappers.
import type { Source, Wrapper } from "../api";

/** Oldest first. */
export const wrappersOf = ({ releases }: Source): Wrapper[] => releases.flatMap(({ wrappers }) => wrappers);

export const newestWrappers = ({ releases }: Source): Wrapper[] => releases.at(-1)?.wrappers ?? [];

/** For a count that may be unknown. */
export const figure = (number: number | null): string => number?.toLocaleString("en") ?? "–";
