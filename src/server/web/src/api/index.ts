export type * from "../../generated/api";
export { api, ApiError, asApiError, notice } from "./client";
export { type Action, type Load, useAction, useGraph, useLoad } from "./hooks";
export { refreshStatus, useCanEdit, useStatus } from "./status";
