// Wrappers' contours on the global graph, each in its own colour.
import { useMemo, useState } from "preact/hooks";
import { type Graph, useGraph, type Wrapper } from "../api";
import { type Contour, contourColour, globalModel, GraphCanvas, type Taxonomy, taxonomyOf } from "../canvas";
import { setParameters, useRoute } from "../shell/route";
import { Button, Checkbox, Dot, Loaded } from "../ui";

interface OverlayProps {
  /** Those to choose from. */
  wrappers: Wrapper[];
  atFirst: Wrapper[];
}

function membersOf(taxonomy: Taxonomy, wrapper: Wrapper): string[] {
  return [...taxonomy.idsOf(wrapper), ...wrapper.attributes.flatMap(({ feature }) => feature ?? [])];
}

export const contourFor = (taxonomy: Taxonomy, wrapper: Wrapper): Contour => ({
  label: wrapper.name,
  members: taxonomy.connected(membersOf(taxonomy, wrapper)),
});

/** Which attributes of these wrappers fill a feature, or which wrappers a concept or a relation. */
function Suppliers({ taxonomy, id, wrappers }: { taxonomy: Taxonomy; id: string; wrappers: Wrapper[] }) {
  const suppliers = wrappers.filter((wrapper) => membersOf(taxonomy, wrapper).includes(id));
  return (
    <section class="suppliers" aria-label="Filled by">
      <h3>Filled by</h3>
      <strong>{taxonomy.terms.get(id)?.term.name}</strong>
      {suppliers.map(({ name, attributes }) => (
        <p>
          {name}{" "}
          <code class="muted">
            {attributes.flatMap((attribute) => (attribute.feature === id ? attribute.name : [])).join(", ")}
          </code>
        </p>
      ))}
      {suppliers.length === 0 && <p class="muted">None of these wrappers.</p>}
    </section>
  );
}

function Contours({ graph, wrappers, atFirst }: OverlayProps & { graph: Graph }) {
  const taxonomy = taxonomyOf(graph);
  const model = useMemo(() => globalModel(graph), [graph]);
  const [picked, setPicked] = useState<string>();
  // A wrapper's name is part of an IRI, and so has no space.
  const names = useRoute().parameters.show?.split(" ") ?? atFirst.map(({ name }) => name);
  const show = (wanted: string[]) => setParameters({ show: wanted.join(" ") }, { replace: true });
  const shown = names.flatMap((name) => wrappers.find((wrapper) => wrapper.name === name) ?? []);
  const contours = shown.map((wrapper) => contourFor(taxonomy, wrapper));
  const toggle = (name: string, isOn: boolean) =>
    show([...shown.map((other) => other.name).filter((other) => other !== name), ...(isOn ? [name] : [])]);
  return (
    <div class="overlay">
      <GraphCanvas
        name="global"
        label="The global graph, with the wrappers' contours"
        model={model}
        contours={contours}
        selected={picked ? [picked] : []}
        onPick={(id) => setPicked(id !== undefined && taxonomy.terms.has(id) ? id : undefined)}
      />
      <aside>
        <div class="row">
          <h3 class="grow">Contours</h3>
          <Button look="quiet" onClick={() => show(shown.length > 0 ? [] : wrappers.map(({ name }) => name))}>
            {shown.length > 0 ? "None" : "All"}
          </Button>
        </div>
        <div class="scroll" role="group" aria-label="Contours">
          {wrappers.map((wrapper) => (
            <Checkbox value={shown.includes(wrapper)} onChange={(isOn) => toggle(wrapper.name, isOn)}>
              <span class="grow clip">{wrapper.name}</span>
              {shown.includes(wrapper) && <Dot colour={contourColour(shown.indexOf(wrapper))} />}
            </Checkbox>
          ))}
        </div>
        {picked ? (
          <Suppliers taxonomy={taxonomy} id={picked} wrappers={wrappers} />
        ) : (
          <p class="small muted">Click a feature to see what fills it.</p>
        )}
      </aside>
    </div>
  );
}

export function Overlay(props: OverlayProps) {
  return <Loaded load={useGraph()}>{(graph) => <Contours graph={graph} {...props} />}</Loaded>;
}
