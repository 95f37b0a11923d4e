// The address has `words`, and the `topic` that is browsed; then the `table` that is open, its `tab`, and for joins its
// `column` and `values`.
import { hrefOf, lastParameters, type Parameters } from "../shell/route";

/** The present address, with changes. */
export const hrefWith = (changes: Parameters): string => hrefOf("lake", { ...lastParameters("lake"), ...changes });

/** Opens a table at its rows. `column` is the one to offer for joins. */
export const opening = (table: string, column?: string): Parameters => ({ table, column, tab: undefined });
