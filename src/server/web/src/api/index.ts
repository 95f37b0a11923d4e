export type * from "../../generated/api";
export { api, ApiError, asApiError, notice } from "./client";
export { readGraph, useGraph } from "./graph";
export { type Action, type Load, useAction, useLoad } from "./hooks";
export { refreshStatus, reloadAll, useCanEdit, useStatus } from "./status";
