// A drafted wrapper's contour, on the global graph.
import { useMemo, useState } from "preact/hooks";
import type { DraftWrapper, Source } from "../../api";
import { globalModel, GraphCanvas, type Taxonomy } from "../../canvas";
import { Select } from "../../ui";
import { wrappersOf } from "../catalog";
import { contourFor } from "../Overlay";
import { linkTo } from "./LinkRow";
import { contourOf, type Mapping, redrawn, toggled, withLink } from "./mapping";

interface DrawingProps {
  taxonomy: Taxonomy;
  sources: Source[];
  proposed: DraftWrapper;
  mapping: Mapping;
  pointing: string | undefined;
  onChange: (mapping: Mapping) => void;
}

export function Drawing({ taxonomy, sources, proposed, mapping, pointing, onChange }: DrawingProps) {
  const model = useMemo(() => globalModel(taxonomy.graph), [taxonomy]);

  const [compared, setCompared] = useState("");
  const others = sources.flatMap(wrappersOf);
  const members = taxonomy.connected(contourOf(taxonomy, mapping));
  const contours = [
    { label: proposed.name, members },
    ...others.filter(({ name }) => name === compared).map((other) => contourFor(taxonomy, other)),
  ];
  const pick = (id: string | undefined) => {
    if (id === undefined || !taxonomy.terms.has(id)) return;
    const attribute = taxonomy.ownerOf(id) && proposed.attributes.find(({ name }) => name === pointing);
    onChange(attribute ? withLink(taxonomy, mapping, linkTo(attribute, id)) : toggled(taxonomy, mapping, id, proposed));
  };
  const draw = (ids: string[]) => {
    if (ids.length > 0) onChange(redrawn(taxonomy, mapping, ids, proposed));
  };
  const comparison = others.length > 0 && (
    <Select
      aria-label="Compare with"
      options={[{ value: "", label: "Compare with…" }, ...others.map(({ name }) => name)]}
      value={compared}
      onChange={setCompared}
    />
  );
  return (
    <GraphCanvas
      name="global"
      label="The global graph, with the draft's contour"
      model={model}
      contours={contours}
      marked={contourOf(taxonomy, { ...mapping, waiting: [] })}
      reveal={members.filter((id) => taxonomy.concept(id))}
      tool={mapping.concepts.length > 0 ? "move" : "draw"}
      onPick={pick}
      onDraw={draw}
      actions={comparison}
      hint="Draw round what it fills, or click to add and remove."
    />
  );
}
