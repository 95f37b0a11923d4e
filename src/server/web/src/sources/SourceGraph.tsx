import { useMemo } from "preact/hooks";
import type { Source, Wrapper } from "../api";
import { GraphCanvas, type GraphModel, type GraphNode } from "../canvas";
import { count, localName } from "../lib/text";
import { navigate, type Parameters } from "../shell/route";
import { locationsOf, wrappersOf } from "./catalog";

/** An id is the address of the page that tells more. */
const idOf = (parameters: Parameters) => JSON.stringify(parameters);
const sourceId = (source: string) => idOf({ source });
const wrapperId = ({ source, name }: Wrapper) => idOf({ source, tab: "rows", wrapper: name });

function nodesOf(wrapper: Wrapper): GraphNode[] {
  const { name, source, attributes } = wrapper;
  return [
    { id: wrapperId(wrapper), label: name, kind: "wrapper", note: locationsOf(wrapper).join(", ") },
    ...attributes.map(({ name: attribute, feature }) => ({
      id: idOf({ source, tab: "profile", wrapper: name, attribute }),
      label: attribute,
      kind: "attribute" as const,
      owner: wrapperId(wrapper),
      note: feature === null ? "fills no feature" : `fills ${localName(feature)}`,
    })),
  ];
}

function modelOf(sources: Source[]): GraphModel {
  const wrappers = sources.flatMap(wrappersOf);
  const hubs = sources.map(({ name, releases }): GraphNode => {
    return { id: sourceId(name), label: name, kind: "source", note: count(releases.length, "release") };
  });
  const edges = wrappers.map((wrapper) => {
    const to = wrapperId(wrapper);
    return { id: `to ${to}`, from: sourceId(wrapper.source), to, label: `release ${wrapper.version}` };
  });
  return { nodes: [...hubs, ...wrappers.flatMap(nodesOf)], edges };
}

export function SourceGraph({ sources }: { sources: Source[] }) {
  const model = useMemo(() => modelOf(sources), [sources]);
  const open = (id: string | undefined) => {
    const node = model.edges.find((edge) => edge.id === id)?.from ?? id;
    if (node !== undefined) navigate("sources", JSON.parse(node) as Parameters);
  };
  return (
    <GraphCanvas
      name="sources"
      label="The source graph"
      model={model}
      onPick={open}
      hint="Click a source for its releases, a wrapper for its rows, or an attribute for its profile."
    />
  );
}
