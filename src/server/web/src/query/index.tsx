import "./query.css";
import { EditorView } from "@codemirror/view";
import { useMemo, useRef, useState } from "preact/hooks";
import { api, type Graph, useGraph, useLoad } from "../api";
import { useShortcuts } from "../shell/shortcuts";
import { Button, EmptyState, Keys, Loaded, Split } from "../ui";
import { currentAddress, isSparql as isSparqlAddress, useAddress, useTyping } from "./address";
import { Answer } from "./Answer";
import { Board } from "./Board";
import { QueryBar } from "./QueryBar";
import { Texts } from "./Texts";
import { Vocabulary } from "./vocabulary";

/** A walk is answered as it changes. SPARQL that is typed waits to be run, since half a query can be a costly one. */
function useRunning(text: string) {
  const [waiting, setWaiting] = useState<{ typed: string; ran: string }>();
  const [runs, setRuns] = useState(0);
  const typing = useTyping((before, typed) => {
    if (!isSparqlAddress(currentAddress())) return setWaiting(undefined);
    setWaiting((last) => ({ typed, ran: last?.typed === before ? last.ran : before }));
  });
  const run = () => {
    typing.finish();
    setWaiting(undefined);
    setRuns(runs + 1);
  };
  return { typing, run, runs, asked: waiting?.typed === text ? waiting.ran : text };
}

function Workbench({ graph }: { graph: Graph }) {
  const words = useMemo(() => new Vocabulary(graph), [graph]);
  const address = useAddress();
  const [text, isSparql] = [address.q ?? "", isSparqlAddress(address)];
  const { typing, run, runs, asked } = useRunning(text);
  const reading = useLoad(text.trim() ? (signal) => api.rewrite({ query: text, as: ["sparql"] }, signal) : null, [
    text,
  ]);

  const source = useRef<HTMLElement>(null);
  const editor = () => EditorView.findFromDOM(source.current!)!;
  const insert = (name: string) =>
    editor().dispatch(editor().state.replaceSelection(`${name} `), { scrollIntoView: true });
  useShortcuts("The query's text", [
    { keys: "e", does: "Put the focus on the text", run: () => editor().focus() },
    { keys: "Mod+Enter", does: "Run the query", run },
  ]);

  const isOutdated = (typing.text ?? text) !== asked;
  const answer =
    asked.trim() === "" ? (
      <EmptyState icon="table" title="The rows will be shown here">
        {isSparql ? "Write a query, and run it." : "They follow the walk as you draw it."}
      </EmptyState>
    ) : reading.error?.status && asked === text ? (
      <EmptyState icon="warning" title="There is no answer">
        Mend what is said above, or undo the last change.
      </EmptyState>
    ) : (
      <>
        {isOutdated && isSparql && (
          <div class="query-outdated row">
            <span class="grow">This is the answer to the text before your changes.</span>
            <Button look="quiet" onClick={run}>
              Run the new text <Keys keys="Mod+Enter" />
            </Button>
          </div>
        )}
        <Answer
          key={`${runs} ${asked}`}
          query={asked}
          prefixes={graph.prefixes}
          warnings={reading.data?.warnings ?? []}
          isOutdated={isOutdated}
        />
      </>
    );
  return (
    <Split name="query" share={0.44}>
      <Board {...{ text, reading, words, isSparql, insert }} />
      <>
        <QueryBar finishTyping={typing.finish} />
        <Split name="query-answer" isStacked share={0.54}>
          <Texts {...{ text, typing, reading, words, isSparql, run }} editorRef={source} />
          <section class="fill" aria-label="Answer">
            {answer}
          </section>
        </Split>
      </>
    </Split>
  );
}

export function QueryView() {
  return <Loaded load={useGraph()}>{(graph) => <Workbench graph={graph} />}</Loaded>;
}
