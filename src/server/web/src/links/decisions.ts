// A decision shows at once, and is saved in the background, in its turn.
import { api, type ApiError, asApiError, type Link, type LinkState, refreshStatus } from "../api";
import { Store } from "../lib/store";
import { setParameters } from "../shell/route";
import { toast } from "../ui";

export interface Decision {
  /** As it was before. */
  link: Link;
  verdict: LinkState;
  /** By `tick`; not yet, without it. */
  savedAt?: number;
}

/** Those made on this page, oldest first, without any that were refused. They outlast a change of view. */
export const decisions = new Store<Decision[]>([]);
/** Why the last decision on a link was refused, by its id. */
export const refusals = new Store<Record<string, ApiError | undefined>>({});

let ticks = 0;
let saving = Promise.resolve();

/** Orders events: a list that is asked for after a decision was saved knows of it. */
export const tick = (): number => ++ticks;
export const isUnsaved = ({ savedAt }: Decision): boolean => savedAt === undefined;
export const labelOf = (end: Link["left"]): string => end.label ?? end.name;

function refuse(decision: Decision, error: ApiError): void {
  const { id, left } = decision.link;
  decisions.set(decisions.value.filter((other) => other !== decision));
  refusals.set({ ...refusals.value, [id]: error });
  const show = () => setParameters({ link: id, tab: undefined });
  const action = location.hash.startsWith("#/links") ? { label: "Show", run: show } : undefined;
  toast(`Not saved for ${labelOf(left)}: ${error.message}`, { isError: true, action });
}

async function save(decision: Decision): Promise<void> {
  const { link, verdict } = decision;
  try {
    await api.decideLinks({ ids: [link.id], was: link.state, verdict });
    decision.savedAt = tick();
    decisions.set([...decisions.value]);
  } catch (error) {
    refuse(decision, asApiError(error));
  }
  if (!decisions.value.some(isUnsaved)) void refreshStatus();
}

export function decide(link: Link, verdict: LinkState): Decision {
  const decision = { link, verdict };
  decisions.set([...decisions.value, decision]);
  refusals.set({ ...refusals.value, [link.id]: undefined });
  saving = saving.then(() => save(decision));
  return decision;
}

window.addEventListener("beforeunload", (event) => {
  if (decisions.value.some(isUnsaved)) event.preventDefault();
});
