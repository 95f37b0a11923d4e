// The third step: the contour on the global graph, the links beside it, and the TriG that they make.
import { useMemo, useState } from "preact/hooks";
import {
  type Draft,
  type DraftReply,
  type DraftWrapper,
  type Graph,
  type Load,
  type Notice,
  type Source,
  useGraph,
} from "../../api";
import { globalModel, GraphCanvas, type Taxonomy, taxonomyOf } from "../../canvas";
import { count } from "../../lib/text";
import { hrefOf } from "../../shell/route";
import { useShortcuts } from "../../shell/shortcuts";
import { Button, Editor, EmptyState, Loaded, Select, Split, Tabs, toast } from "../../ui";
import { wrappersOf } from "../catalog";
import { contourFor } from "../Overlay";
import { Frame } from "./Frame";
import { linkTo } from "./LinkRow";
import { Links } from "./Links";
import { contourOf, linkedFeatures, type Mapping, proposedMapping, redrawn, toggled, withLink } from "./mapping";
import { faultsAmong, isFault, isInDoubt } from "./Proposal";
import { changeWork, goToStep, useWork } from "./work";

interface StepProps {
  sources: Source[];
  proposed: Draft;
  chosen: Load<DraftReply>;
}

interface DrawingProps {
  taxonomy: Taxonomy;
  sources: Source[];
  proposed: DraftWrapper;
  mapping: Mapping;
  pointing: string | undefined;
  onChange: (mapping: Mapping) => void;
}

function Drawing({ taxonomy, sources, proposed, mapping, pointing, onChange }: DrawingProps) {
  const model = useMemo(() => globalModel(taxonomy.graph), [taxonomy]);

  const [compared, setCompared] = useState("");
  const others = sources.flatMap(wrappersOf);
  const contours = [
    { label: proposed.name, members: taxonomy.connected(contourOf(taxonomy, mapping)) },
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

      reveal={mapping.concepts}
      tool={mapping.concepts.length > 0 ? "move" : "draw"}
      onPick={pick}
      onDraw={draw}
      actions={comparison}
      hint="Draw round what it fills, or click to add and remove."
    />
  );
}

/** The mappings, with a way back from each change. */
function useUndoable() {
  const { mappings } = useWork();
  const [past, setPast] = useState<{ mappings: Mapping[]; burst?: string }[]>([]);
  const change = (next: Mapping[], burst?: string) => {
    if (burst === undefined || burst !== past.at(-1)?.burst) setPast([...past, { mappings, burst }]);
    changeWork({ mappings: next });
  };
  const undo = () => {
    changeWork({ mappings: past.at(-1)!.mappings });
    setPast(past.slice(0, -1));
  };
  return { mappings, change, undo: past.length > 0 ? undo : undefined };
}

const TABS = [
  { id: "graph", title: "Global graph" },
  { id: "text", title: "TriG" },
] as const;

function EditedByHand({ text }: { text: string }) {
  const discard = () => {
    changeWork({ text: undefined });
    toast("Discarded the edits", { action: { label: "Undo", run: () => changeWork({ text }) } });
  };
  return (
    <EmptyState
      icon="code"
      title="The TriG is edited by hand"
      actions={<Button onClick={discard}>Discard the edits</Button>}
    >
      It is released as you have written it. The contour and the links don't follow it, and neither does it follow the
      earlier steps.
    </EmptyState>
  );
}

function Mapper({ graph, sources, proposed: { wrappers }, chosen }: StepProps & { graph: Graph }) {
  const taxonomy = taxonomyOf(graph);
  const { text, drafted } = useWork();
  const { mappings, change, undo } = useUndoable();
  const [index, setIndex] = useState(0);
  const [tab, setTab] = useState<"graph" | "text">("graph");
  const [pointing, setPointing] = useState<string>();
  const [proposed, mapping] = [wrappers[index]!, mappings[index]!];
  const onChange = (next: Mapping, burst?: string) => {
    setPointing(undefined);
    change(mappings.with(index, next), burst);
  };
  useShortcuts("Mapping", [
    undo && text === undefined && { keys: "u", does: "Undo", run: undo },
    pointing !== undefined && { keys: "Escape", does: "Stop linking", run: () => setPointing(undefined) },
  ]);
  const shared = { taxonomy, proposed, mapping, pointing, onChange };
  const faults = chosen.isLoading ? [] : (chosen.error?.errors ?? faultsAmong(chosen.data?.warnings ?? []));
  const isNews = (warning: Notice) =>
    warning.kind !== "note" &&
    !isFault(warning) &&
    drafted!.warnings.every(({ message }) => message !== warning.message);
  const links = (
    <>
      <div class="bar">
        {wrappers.length > 1 ? (
          <Select
            class="input grow"
            aria-label="Wrapper"
            options={wrappers.map(({ name }, number) => ({ value: String(number), label: name }))}
            value={String(index)}
            onChange={(number) => setIndex(Number(number))}
          />
        ) : (
          <div class="grow">
            <strong>Link attributes to features</strong>
            <p class="small muted clip">
              {pointing === undefined
                ? "Choose, or click an attribute and then the graph."
                : `Now click the feature that ${pointing} fills.`}
            </p>
          </div>
        )}
        <Button look="quiet" icon="undo" label="Undo" keys="u" disabled={!undo} onClick={undo} />
        <Button
          look="quiet"
          icon="history"
          label="Back to the proposal"
          onClick={() => onChange(proposedMapping(proposed))}
        />
      </div>
      <Links
        key={index}
        {...shared}
        drafted={chosen.data?.draft.wrappers[index]}
        faults={faults}
        warnings={chosen.data?.warnings.filter(isNews) ?? []}
        onPoint={setPointing}
      />
    </>
  );
  const isText = text !== undefined || tab === "text";
  return (
    <Split name="mapping" share={0.36}>
      {text === undefined ? links : <EditedByHand text={text} />}
      <Tabs
        label="The mapping"
        tabs={TABS.slice(text === undefined ? 0 : 1)}
        value={isText ? "text" : "graph"}
        onChange={setTab}
      >
        {isText ? (
          <Editor
            label="The draft as TriG"
            language="turtle"
            hasLineNumbers
            value={text ?? chosen.data?.draft.text ?? ""}
            // An edit of a text that is behind the links would lose their last change.
            onChange={chosen.isLoading ? undefined : (edited) => changeWork({ text: edited })}
          />
        ) : (
          <Drawing key={index} {...shared} sources={sources} />
        )}
      </Tabs>
    </Split>
  );
}

function NoGraph() {
  const actions = <a href={hrefOf("graph")}>Go to the global graph</a>;
  return (
    <EmptyState icon="graph" title="There is nothing to map it to yet" actions={actions}>
      Add a concept with its features to the global graph first. This draft is kept meanwhile; read the data again to
      have features proposed.
    </EmptyState>
  );
}

function progressOf({ wrappers }: Draft, mappings: Mapping[]): string {
  const attributes = wrappers.flatMap((wrapper) => wrapper.attributes);
  const links = mappings.flatMap((mapping) => mapping.links);
  const doubts = attributes.filter((attribute, index) => isInDoubt(attribute) && !links[index]!.feature).length;
  const linked = `${mappings.flatMap(linkedFeatures).length} of ${count(attributes.length, "attribute")} linked`;
  return doubts > 0 ? `${linked}, ${doubts} in doubt` : linked;
}

export function MappingStep(props: StepProps) {
  const { mappings, text } = useWork();
  const next = { title: "See the impact", run: () => goToStep("impact") };
  return (
    <Frame step="mapping" next={next} note={text === undefined && progressOf(props.proposed, mappings)}>
      <Loaded load={useGraph()}>
        {(graph) => (graph.concepts.length > 0 ? <Mapper graph={graph} {...props} /> : <NoGraph />)}
      </Loaded>
    </Frame>
  );
}
