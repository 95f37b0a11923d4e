// The global graph with the walk on it, and below it the walk's parts.
import { useMemo, useRef } from "preact/hooks";
import type { Load, Rewriting } from "../api";
import { globalModel, GraphCanvas } from "../canvas";
import { hrefOf } from "../shell/route";
import { Button, Dialog, EmptyState, Keys, Split } from "../ui";
import { type Address, currentAddress, undo } from "./address";
import { Builder } from "./Builder";
import { enclose, idsOf, toggle } from "./drawing";
import type { Question } from "./edits";
import { BLANK } from "./sketch";
import { type Drawing, useDrawing } from "./useDrawing";
import type { Vocabulary } from "./vocabulary";

function Choices({ question, drawing }: { question: Question; drawing: Drawing }) {
  return (
    <Dialog title={question.title} onClose={drawing.dismiss}>
      <div class="query-choices">
        {question.choices.map(({ label, sketch }) => (
          <Button onClick={() => drawing.answer(sketch)}>{label}</Button>
        ))}
      </div>
    </Dialog>
  );
}

function Parts({ drawing, words, isSparql }: { drawing: Drawing; words: Vocabulary; isSparql: boolean }) {
  if (isSparql) {
    return (
      <EmptyState title="You are writing SPARQL">
        Click a term on the graph to put it in at the cursor. <Keys keys="Ctrl+Space" /> completes a name, and{" "}
        <Keys keys="Mod+Enter" /> runs the query.
      </EmptyState>
    );
  }
  if (drawing.isBehind)
    return <EmptyState title="The text has a fault">The drawing follows once it is mended.</EmptyState>;
  if (drawing.sketch.nodes.length > 0) return <Builder sketch={drawing.sketch} words={words} change={drawing.change} />;
  return (
    <EmptyState title="Click what you want to know">
      Each feature becomes a column, and concepts are joined for you. Or choose Draw, and circle them all at once.
    </EmptyState>
  );
}

function NoConcepts() {
  const action = (
    <a class="button primary" href={hrefOf("graph")}>
      Go to the global graph
    </a>
  );
  return (
    <EmptyState icon="graph" title="There is nothing to draw on yet" actions={action}>
      A walk is drawn on the global graph, which has no concepts so far.
    </EmptyState>
  );
}

interface BoardProps {
  text: string;
  reading: Load<Rewriting>;
  words: Vocabulary;
  isSparql: boolean;
  /** Puts a name into the SPARQL. */
  insert: (name: string) => void;
}

export function Board({ text, reading, words, isSparql, insert }: BoardProps) {
  const { graph } = words;
  const drawing = useDrawing(text, reading, words);
  const model = useMemo(() => globalModel(graph), [graph]);
  const sketch = isSparql || drawing.isBehind ? BLANK : drawing.sketch;
  const marked = idsOf(sketch, words);
  const members = words.connected(marked);

  const lastPick = useRef<{ id: string; before: Address }>();
  const pick = (id = "", event: UIEvent) => {
    const [found, last] = [words.terms.get(id), lastPick.current];
    if (!found) return;
    lastPick.current = { id, before: currentAddress() };
    // A double click only zooms in, so what its first half did is taken back.
    if (event.detail === 2 && last?.id === id) {
      if (!isSparql && last.before !== currentAddress()) undo();
    } else if (isSparql) insert(words.inSparql(found.term.queried_as));
    else drawing.change(toggle(id));
  };
  const draw = (ids: string[], event: MouseEvent) => drawing.change(enclose(ids, event.ctrlKey || event.metaKey));
  if (graph.concepts.length === 0) return <NoConcepts />;
  return (
    <Split name="query-board" isStacked share={0.69}>
      <GraphCanvas
        name="global"
        label="The global graph"
        model={model}
        marked={marked}
        contours={members.length > 0 ? [{ label: "The walk", members }] : []}
        reveal={drawing.isDrawn ? [] : members}
        onPick={pick}
        onDraw={isSparql ? undefined : draw}
      />
      <>
        <Parts drawing={drawing} words={words} isSparql={isSparql} />
        {drawing.question && <Choices question={drawing.question} drawing={drawing} />}
      </>
    </Split>
  );
}
