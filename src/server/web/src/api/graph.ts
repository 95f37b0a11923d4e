// The global graph, which every view shares.
import type { Graph } from "../../generated/api";
import { Store, useStore } from "../lib/store";
import { api } from "./client";
import { type Load, useLoad } from "./hooks";

const latest = new Store<Graph | undefined>(undefined);
let asked = 0;
let answered = 0;

/** Reads it now, for everybody. It is the same object for as long as it says the same. */
export async function readGraph(signal?: AbortSignal): Promise<Graph> {
  const turn = ++asked;
  const { graph } = await api.getGraph({}, signal);
  if (turn > answered && JSON.stringify(graph) !== JSON.stringify(latest.value)) latest.set(graph);
  answered = Math.max(answered, turn);
  return latest.value!;
}

/** Once read, it stays through a failed reload, and so does any form that is open on it. */
export function useGraph(): Load<Graph> {
  return { ...useLoad(readGraph, []), data: useStore(latest) };
}
