import { useState } from "preact/hooks";
import { useGraph } from "../api";
import { globalModel, GraphCanvas } from "../canvas";
import { Loaded } from "../ui";

export function GraphView() {
  const [drawn, setDrawn] = useState<string[][]>([]);
  const [selected, setSelected] = useState<string>();
  return (
    <Loaded load={useGraph()}>
      {(graph) => (
        <GraphCanvas
          name="global"
          label="The global graph"
          model={globalModel(graph)}
          selected={selected ? [selected] : []}
          contours={drawn.map((members, index) => ({ label: `Contour ${index + 1}`, members }))}
          onPick={setSelected}
          onDraw={(ids) => setDrawn([...drawn, ids])}
        />
      )}
    </Loaded>
  );
}
