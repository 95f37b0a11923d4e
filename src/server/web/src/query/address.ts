// The query lives in the page's address, so that a link restores it. Undo goes back through those addresses.
import { useEffect, useRef, useState } from "preact/hooks";
import { Store } from "../lib/store";
import { lastParameters, navigate, useRoute } from "../shell/route";
import { looksLikeSparql } from "./clauses";

export type Address = {
  /** The text. */
  q?: string;
  /** Keeps the SPARQL editor open while the text is not yet SPARQL. */
  lang?: string;
  /** The saved query that the text came from, and its revision then. */
  saved?: string;
  rev?: string;
  sort?: string;
  desc?: string;
  page?: string;
  provenance?: string;
  /** If the chart is shown, its kind or "auto". */
  chart?: string;
  x?: string;
  y?: string;
};

const PAUSE_MS = 250;
const MOST_UNDONE = 200;

export const history = new Store<{ past: Address[]; future: Address[]; isTyping?: boolean }>({ past: [], future: [] });

export const currentAddress = (): Address => lastParameters("query") ?? {};
export const useAddress = (): Address => useRoute().parameters;
export const isSparql = ({ q = "", lang }: Address): boolean => lang === "sparql" || looksLikeSparql(q);

/** For how the answer is shown, which is not worth undoing. */
export function adjust(changes: Address): void {
  navigate("query", { ...currentAddress(), ...changes }, { replace: true });
}

/** Goes to another query. A run of typing is undone at once. */
export function replaceQuery(address: Address, isTyping = false): void {
  const { past, isTyping: wasTyping } = history.value;
  history.set({
    past: isTyping && wasTyping ? past : [...past.slice(-MOST_UNDONE), currentAddress()],
    future: [],
    isTyping,
  });
  navigate("query", address, { replace: true });
}

/** The new text has other rows, and may lack the column that they were sorted by. */
export function changeQuery(changes: Address, isTyping = false): void {
  replaceQuery({ ...currentAddress(), page: undefined, sort: undefined, desc: undefined, ...changes }, isTyping);
}

/** A save is not undone, so the query keeps the revision that it has now. */
function revisit(address: Address): void {
  const { saved, rev } = currentAddress();
  navigate("query", address.saved === saved ? { ...address, rev } : address, { replace: true });
}

export function undo(): void {
  const { past, future } = history.value;
  if (past.length === 0) return;
  history.set({ past: past.slice(0, -1), future: [...future, currentAddress()] });
  revisit(past.at(-1)!);
}

export function redo(): void {
  const { past, future } = history.value;
  if (future.length === 0) return;
  history.set({ past: [...past, currentAddress()], future: future.slice(0, -1) });
  revisit(future.at(-1)!);
}

export interface Typing {
  /** What the editor has, if the address has not caught up with it. */
  text: string | undefined;
  type: (text: string) => void;
  finish: () => void;
}

/** Typing reaches the address at a pause, since browsers limit how often that may change. */
export function useTyping(onFinish: (before: string, after: string) => void): Typing {
  const [text, setText] = useState<string>();
  const pending = useRef<{ text: string; timer: number }>();
  const finish = () => {
    if (!pending.current) return;
    const [{ text: q, timer }, before] = [pending.current, currentAddress()];
    clearTimeout(timer);
    pending.current = undefined;
    changeQuery({ q: q || undefined, lang: isSparql(before) && !looksLikeSparql(q) ? "sparql" : undefined }, true);
    setText(undefined);
    onFinish(before.q ?? "", q);
  };
  const type = (typed: string) => {
    clearTimeout(pending.current?.timer);
    pending.current = { text: typed, timer: setTimeout(finish, PAUSE_MS) };
    setText(typed);
  };
  useEffect(() => () => clearTimeout(pending.current?.timer), []);
  return { text, type, finish };
}
