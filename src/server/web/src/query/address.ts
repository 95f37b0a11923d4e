// The query lives in the page's address, so that a link restores it. Undo goes back through those addresses.
import { useEffect, useRef, useState } from "preact/hooks";
import { Store } from "../lib/store";
import { lastParameters, navigate, replaceParameters, useRoute } from "../shell/route";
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

/** Goes up when the query on show is left for another. */
export const visit = new Store(0);

export const currentAddress = (): Address => lastParameters("query") ?? {};
export const useAddress = (): Address => useRoute().parameters;
export const isSparql = ({ q = "", lang }: Address): boolean => lang === "sparql" || looksLikeSparql(q);

/** For how the answer is shown, which is not worth undoing. */
export function adjust(changes: Address): void {
  replaceParameters("query", { ...currentAddress(), ...changes });
}

/** For a reply that is still to come: by then another saved query may be on show, which it must leave alone. */
export function adjustLater(): typeof adjust {
  const { saved } = currentAddress();
  return (changes) => {
    if (currentAddress().saved === saved) adjust(changes);
  };
}

function leaveFor(address: Address): void {
  visit.set(visit.value + 1);
  navigate("query", address, { replace: true });
}

/** A run of typing is undone at once. */
function rememberForUndo(isTyping: boolean): void {
  const { past, isTyping: wasTyping } = history.value;
  history.set({
    past: isTyping && wasTyping ? past : [...past.slice(-MOST_UNDONE), currentAddress()],
    future: [],
    isTyping,
  });
}

/** Goes to another query. */
export function replaceQuery(address: Address): void {
  rememberForUndo(false);
  leaveFor(address);
}

/** The new text has other rows, and may lack the column that they were sorted by. */
export function changeQuery(changes: Address, isTyping = false): void {
  rememberForUndo(isTyping);
  adjust({ page: undefined, sort: undefined, desc: undefined, ...changes });
}

/** A save is not undone, so the query keeps the revision that it has now. */
export function revisited(address: Address): Address {
  const { saved, rev } = currentAddress();
  return address.saved === saved ? { ...address, rev } : address;
}

export function undo(): void {
  const { past, future } = history.value;
  if (past.length === 0) return;
  history.set({ past: past.slice(0, -1), future: [...future, currentAddress()] });
  leaveFor(revisited(past.at(-1)!));
}

export function redo(): void {
  const { past, future } = history.value;
  if (future.length === 0) return;
  history.set({ past: [...past, currentAddress()], future: future.slice(0, -1) });
  leaveFor(revisited(future.at(-1)!));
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
