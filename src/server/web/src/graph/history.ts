import type { Notice } from "../api";
import { Store } from "../lib/store";

export interface Change {
  summary: string;
  diff: string;
  warnings: Notice[];
}

/** What was changed from this page since it was opened, the newest first. */
export const changes = new Store<Change[]>([]);
