// Small questions about sources and their wrappers.
import type { Source, Wrapper } from "../api";

/** Oldest first. */
export const wrappersOf = ({ releases }: Source): Wrapper[] => releases.flatMap(({ wrappers }) => wrappers);

export const newestWrappers = ({ releases }: Source): Wrapper[] => releases.at(-1)?.wrappers ?? [];

function fromRoot(file: string, location: string): string {
  if (/^(\/|\$|\w+:)/.test(location)) return location;
  const parts = file.split("/").slice(0, -1);
  for (const part of location.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** A wrapper's paths start at its file, and those on the page at the workspace's root. */
export const locationsOf = ({ file, locations }: Wrapper): string[] => locations.map((each) => fromRoot(file, each));
