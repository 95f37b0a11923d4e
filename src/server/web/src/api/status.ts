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

/** The token that this page had is no longer the server's. */
export const hasLostToken = new Store(false);

/** For when data may have changed, which the stamp does not tell. */
export const reloadAll = (): void => epoch.set(epoch.value + 1);

let asked = 0;
let answered = 0;

function adopt(now: Status, before: Status): void {
  // Another server has taken the port, and nothing that the page holds is about its workspace.
  if (now.workspace !== before.workspace || now.version !== before.version) return location.reload();
  hasLostToken.set(now.editable && !now.authorized && (before.authorized || hasLostToken.value));
  if (outage.value || now.stamp !== before.stamp || now.authorized !== before.authorized) reloadAll();
  if (JSON.stringify(now) !== JSON.stringify(status.value)) status.set(now);
  outage.set(undefined);
}

/** Asks now, without waiting for the next poll. It never fails. */
export async function refreshStatus(): Promise<void> {
  const turn = ++asked;
  const reply = await api.getStatus({}).catch(asApiError);
  if (turn < answered) return;
  answered = turn;
  if (reply instanceof Error) outage.set(reply);
  else adopt(reply, status.value ?? reply);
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
