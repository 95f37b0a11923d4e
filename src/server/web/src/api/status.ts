import type { Status } from "../../generated/api";
import { Store, useStore } from "../lib/store";
import { api, type ApiError, asApiError } from "./client";

const POLL_MS = 1500;

/** The last status that the server gave. Views are shown only once there is one. */
export const status = new Store<Status | undefined>(undefined);
/** Why the latest poll failed, if it did. */
export const outage = new Store<ApiError | undefined>(undefined);
/** Goes up when loaded data may be out of date: the workspace has changed, or the server is back. */
export const epoch = new Store(0);

let asked = 0;
let answered = 0;

/** Asks now, without waiting for the next poll. It never fails. */
export async function refreshStatus(): Promise<void> {
  const turn = ++asked;
  const reply = await api.getStatus({}).catch(asApiError);
  if (turn < answered) return;
  answered = turn;
  if (reply instanceof Error) return outage.set(reply);
  if (outage.value || reply.stamp !== status.value?.stamp) epoch.set(epoch.value + 1);
  if (JSON.stringify(reply) !== JSON.stringify(status.value)) status.set(reply);
  outage.set(undefined);
}

export function watchStatus(): void {
  const poll = async () => {
    if (!document.hidden || !status.value) await refreshStatus();
    setTimeout(poll, POLL_MS);
  };
  void poll();
  // People come back from their editor expecting to see what they saved.
  window.addEventListener("focus", refreshStatus);
}

export const useStatus = (): Status => useStore(status)!;

export function useCanEdit(): boolean {
  const { editable, authorized } = useStatus();
  return editable && authorized;
}
