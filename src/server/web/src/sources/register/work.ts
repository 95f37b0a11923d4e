// The release that is being registered. It outlasts a change of step or view, and a reload.
import { api, type Draft, type DraftRequest, type Notice } from "../../api";
import { status } from "../../api/status";
import { recall, remember } from "../../lib/storage";
import { Store, useStore } from "../../lib/store";
import { navigate } from "../../shell/route";
import { toast } from "../../ui";
import { carriedOver, chosenMapping, isSame, type Mapping, proposedMapping } from "./mapping";

/** The first step's form. What is empty is left to the server. */
export interface Origin {
  source: string;
  locations: string[];
  version: string;
  records: string;
  format: string;
}

/** What the server proposed, before any choice. */
export interface Drafted {
  origin: Origin;
  draft: Draft;
  warnings: Notice[];
  /** Where the document has records. */
  places: string[];
}

export interface Work {
  origin: Origin;
  drafted?: Drafted;
  /** One for each of the draft's wrappers. */
  mappings: Mapping[];
  /** The TriG, once it is edited by hand. It then takes the mappings' place. */
  text?: string;
  freeze: boolean;
}

export const STEPS = ["location", "signature", "mapping", "impact", "confirm"] as const;
export type Step = (typeof STEPS)[number];

const NO_WORK: Work = {
  origin: { source: "", locations: [""], version: "", records: "", format: "" },
  mappings: [],
  freeze: false,
};

const storageKey = () => `release:${status.value?.version}:${status.value?.workspace}`;
let store: Store<Work> | undefined;
const work = () => (store ??= new Store(recall(storageKey(), NO_WORK)));

export const useWork = (): Work => useStore(work());

function setWork(next: Work): void {
  work().set(next);
  remember(storageKey(), next);
}

export const changeWork = (changes: Partial<Work>): void => setWork({ ...work().value, ...changes });
export const isPresentWork = (known: Work): boolean => work().value === known;
export const forgetWork = (): void => setWork(NO_WORK);
export const goToStep = (step: Step): void => navigate("sources", { register: step });

/** Puts other work in its place, with a way back if a draft would be lost. */
export function discardWork(next = NO_WORK): void {
  const before = work().value;
  setWork(next);
  if (!before.drafted) return;
  const { source, version } = before.drafted.draft;
  const run = () => {
    setWork(before);
    goToStep("mapping");
  };
  toast(`Discarded the draft of ${source} ${version}`, { action: { label: "Undo", run } });
}

/** With `isDrafting`, the first step is taken at once. */
export function beginRelease({ source = "", locations = [] as string[], isDrafting = false }): void {
  const origin = { ...NO_WORK.origin, source, locations: locations.length > 0 ? locations : [""] };
  discardWork({ ...NO_WORK, origin });
  navigate("sources", { register: "location", draft: isDrafting ? "now" : undefined });
}

function requestOf({ source, locations, version, records, format }: Origin): DraftRequest {
  const given = (text: string) => text.trim() || undefined;
  return {
    source: source.trim(),
    locations: locations.flatMap((location) => given(location) ?? []),
    version: given(version),
    records: given(records),
    format: given(format),
  };
}

/** Whether the draft is of what the form says now. */
export const isDrafted = ({ origin, drafted }: Work): boolean =>
  drafted !== undefined && isSame(requestOf(origin), requestOf(drafted.origin));

/** Reads the data, and keeps the choices that still apply. */
export async function draftFrom(origin: Origin, signal: AbortSignal, places?: string[]): Promise<Draft> {
  const { draft, warnings } = await api.draft(requestOf(origin), signal);
  const before = work().value;
  const mappings = draft.wrappers.map((wrapper, index) => {
    const earlier = before.drafted?.draft.wrappers[index];
    return earlier ? carriedOver(earlier, before.mappings[index]!, wrapper) : proposedMapping(wrapper);
  });
  const [only, second] = draft.wrappers;
  places ??= only?.records && !second ? [only.records, ...only.other_records] : [];
  changeWork({ origin, drafted: { origin, draft, warnings, places }, mappings });
  return draft;
}

/** For the draft with the steward's choices, if there are any. Its version stays, whatever is released meanwhile. */
export function requestWithChoices({ drafted, mappings }: Work): DraftRequest | undefined {
  const chosen = drafted?.draft.wrappers.flatMap((wrapper, index) => chosenMapping(wrapper, mappings[index]!) ?? []);
  if (!drafted || !chosen?.length) return undefined;
  return { ...requestOf(drafted.origin), version: drafted.draft.version, mappings: chosen };
}
