// The third step: the contour on the global graph, the links beside it, and the TriG that they make.
import { useLayoutEffect, useState } from "preact/hooks";
import { type Draft, type DraftReply, type Graph, type Load, type Notice, type Source, useGraph } from "../../api";
import { taxonomyOf } from "../../canvas";
import { count } from "../../lib/text";
import { hrefOf } from "../../shell/route";
import { useShortcuts } from "../../shell/shortcuts";
import { Button, Editor, EmptyState, Loaded, Split, Tabs, toast } from "../../ui";
import { Drawing } from "./Drawing";
import { Frame } from "./Frame";
import { gapsOf } from "./gaps";
import { Links } from "./Links";
import { linkedFeatures, type Mapping, proposedMapping } from "./mapping";
import { isInDoubt } from "./Proposal";
import { isFault } from "./wording";
import { changeWork, goToStep, useWork } from "./work";

interface StepProps {
  sources: Source[];
  proposed: Draft;
  chosen: Load<DraftReply>;
}

/** The mapping of the wrapper that is open. Undoing a change opens the wrapper that it was made to. */
function useOpenMapping() {
  const { mappings } = useWork();
  const [index, open] = useState(0);
  const [past, setPast] = useState<{ index: number; mapping: Mapping; burst?: string }[]>([]);
  const [mapping, last] = [mappings[index]!, past.at(-1)];
  const change = (next: Mapping, burst?: string) => {
    if (burst === undefined || burst !== last?.burst || index !== last.index)
      setPast([...past, { index, mapping, burst }]);
    changeWork({ mappings: mappings.with(index, next) });
  };
  const undo =
    last &&
    (() => {
      changeWork({ mappings: mappings.with(last.index, last.mapping) });
      open(last.index);
      setPast(past.slice(0, -1));
    });
  return { index, open, mapping, change, undo };
}

/** What the server says of the steward's choices, beyond what it said of the data. */
function verdictOf({ data, error, isLoading }: Load<DraftReply>, earlier: Notice[]) {
  const all = data?.warnings ?? [];
  const isNews = (warning: Notice) =>
    warning.kind !== "note" && !isFault(warning) && earlier.every(({ message }) => message !== warning.message);
  return { faults: isLoading ? [] : (error?.errors ?? all.filter(isFault)), warnings: all.filter(isNews) };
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
  const { text, drafted, mappings } = useWork();
  const { index, open, mapping, change, undo } = useOpenMapping();
  const [tab, setTab] = useState<"graph" | "text">("graph");
  const [pointing, setPointing] = useState<string>();
  useLayoutEffect(() => setPointing(undefined), [index]);
  const proposed = wrappers[index]!;
  const onChange = (next: Mapping, burst?: string) => {
    setPointing(undefined);
    change(next, burst);
  };
  useShortcuts("Mapping", [
    undo && text === undefined && { keys: "u", does: "Undo", run: undo },
    pointing !== undefined && { keys: "Escape", does: "Stop linking", run: () => setPointing(undefined) },
  ]);
  const shared = { taxonomy, proposed, mapping, pointing, onChange };
  const links = (
    <>
      <div class="bar">
        <div class="grow">
          <strong>Link attributes to features</strong>
          <p class="small muted clip">
            {pointing === undefined
              ? "Choose, or click an attribute and then the graph."
              : `Now click the feature that ${pointing} fills.`}
          </p>
        </div>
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
        {...verdictOf(chosen, drafted!.warnings)}
        onPoint={setPointing}
      />
    </>
  );
  const tabs = wrappers.map(({ name }, number) => {
    const gaps = gapsOf(taxonomy, mappings[number]!).length;
    return { id: String(number), title: name, badge: gaps > 0 ? `${gaps} missing` : undefined };
  });
  const linksOfAll =
    wrappers.length === 1 ? (
      links
    ) : (
      <Tabs label="Wrappers" tabs={tabs} value={String(index)} onChange={(id) => open(Number(id))}>
        {links}
      </Tabs>
    );
  const isText = text !== undefined || tab === "text";
  return (
    <Split name="mapping" share={0.36}>
      {text === undefined ? linksOfAll : <EditedByHand text={text} />}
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
