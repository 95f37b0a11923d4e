import "./graph.css";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Graph, useCanEdit, useGraph } from "../api";
import { globalModel, GraphCanvas, type GraphModel, type GraphTerm, taxonomyOf } from "../canvas";
import { navigate, useRoute } from "../shell/route";
import { useShortcuts } from "../shell/shortcuts";
import { EditButton, explainReadOnly, Loaded, Split } from "../ui";
import { Forms, type Intent } from "./Forms";
import { Inspector, startQuery } from "./Inspector";
import { Changes } from "./panel";
import { Summary } from "./Summary";
import { Welcome } from "./Welcome";

const KINDS = { concept: "Concept", feature: "Feature", relation: "Relation" };

const select = (term?: string) => navigate("graph", { term }, { replace: true });

function conceptIn(subject?: GraphTerm): string | undefined {
  return subject?.kind === "feature"
    ? subject.concept.iri
    : subject?.kind === "relation"
      ? subject.term.from
      : subject?.id;
}

/** Selects what was added or renamed. */
function followEdit(intent: Intent, before: Graph, after: Graph): void {
  const [old, now] = [taxonomyOf(before).terms, taxonomyOf(after).terms];
  const kind = intent.to === "add" ? intent.kind : intent.subject.kind;
  const fresh = [...now.values()].find((term) => term.kind === kind && !old.has(term.id));
  if (intent.to === "remove") return select(kind === "concept" ? undefined : conceptIn(intent.subject));
  if (fresh && (intent.to === "add" || !now.has(intent.subject.id))) select(fresh.id);
}

function Workbench({ graph }: { graph: Graph }) {
  const model = useMemo(() => globalModel(graph), [graph]);
  const subject = taxonomyOf(graph).terms.get(useRoute().parameters.term ?? "");
  const [intent, setIntent] = useState<Intent>();
  const canEdit = useCanEdit();
  const begin = (next: Intent) => (canEdit ? setIntent(next) : explainReadOnly());
  const add = (kind: GraphTerm["kind"]) => () => begin({ to: "add", kind, concept: conceptIn(subject) });
  const isEmpty = graph.concepts.length === 0;

  useShortcuts("Global graph", [
    { keys: "c", does: "Add a concept", run: add("concept") },
    !isEmpty && { keys: "f", does: "Add a feature", run: add("feature") },
    !isEmpty && { keys: "r", does: "Add a relation", run: add("relation") },
    { keys: "e", does: "Edit what is selected", run: () => subject && begin({ to: "edit", subject }) },
    { keys: "k", does: "Edit its key", run: () => subject?.kind === "concept" && begin({ to: "key", subject }) },
    { keys: "Delete", does: "Remove it", run: () => subject && begin({ to: "remove", subject }) },
    { keys: "q", does: "Start a query from it", run: () => subject && startQuery(graph, subject) },
    subject && { keys: "Escape", does: "Deselect", run: () => select() },
  ]);

  // A link in the panel goes away when it is followed, and would take the focus with it.
  const panel = useRef<HTMLElement>(null);
  const hadFocus = panel.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus) panel.current?.focus();
  }, [subject?.id]);

  const selected = subject ? [subject.id] : [];
  const workbench = (
    <Split name="graph" share={0.75}>
      <GraphCanvas
        name="global"
        label="The global graph"
        model={model}
        selected={selected}
        marked={subject?.kind === "concept" ? edgesAt(model, subject.id) : []}
        reveal={selected}
        onPick={select}
        onFind={select}
        onConnect={canEdit ? (concept, target) => begin({ to: "add", kind: "relation", concept, target }) : undefined}
        actions={(["concept", "feature", "relation"] as const).map((kind) => (
          <EditButton icon="plus" label={`New ${kind}`} keys={kind.charAt(0)} onClick={add(kind)}>
            {KINDS[kind]}
          </EditButton>
        ))}
      />
      <aside ref={panel} class="fill graph-panel" aria-label="Inspector" tabIndex={-1}>
        <div key={subject?.id} class="scroll">
          {subject ? <Inspector graph={graph} subject={subject} begin={begin} /> : <Summary graph={graph} />}
        </div>
        <Changes />
      </aside>
    </Split>
  );
  return (
    <>
      {isEmpty ? <Welcome onStart={add("concept")} /> : workbench}
      {intent && (
        <Forms
          intent={intent}
          graph={graph}
          onClose={() => setIntent((now) => (now === intent ? undefined : now))}
          onSaved={(before, after) => followEdit(intent, before, after)}
        />
      )}
    </>
  );
}

const edgesAt = ({ edges }: GraphModel, id: string) =>
  edges.filter(({ from, to }) => from === id || to === id).map((edge) => edge.id);

export function GraphView() {
  return <Loaded load={useGraph()}>{(graph) => <Workbench graph={graph} />}</Loaded>;
}
