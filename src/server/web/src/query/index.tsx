import "./query.css";
import { EditorView } from "@codemirror/view";
import { useMemo, useRef, useState } from "preact/hooks";
import { api, type Graph, type Load, type Rewriting, useGraph, useLoad } from "../api";
import { useShortcuts } from "../shell/shortcuts";
import { Button, EmptyState, Keys, Loaded, Split } from "../ui";
import { currentAddress, isSparql as isSparqlAddress, useAddress, useTyping } from "./address";
import { Answer } from "./Answer";
import { Board } from "./Board";
import { QueryBar } from "./QueryBar";
import { Texts } from "./Texts";
import { Vocabulary } from "./vocabulary";

/** A walk is answered as it changes. SPARQL that is typed waits to be run, since half a query can be a costly one. */
function useRunning(text: string, reading: Load<Rewriting>) {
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
    if (reading.error) reading.reload();
  };
  return { typing, run, runs, asked: waiting?.typed === text ? waiting.ran : text };
}

interface ResultProps {
  text: string;
  reading: Load<Rewriting>;
  running: ReturnType<typeof useRunning>;
  isSparql: boolean;
  prefixes: Graph["prefixes"];
}

function Result({ text, reading, running: { typing, run, runs, asked }, isSparql, prefixes }: ResultProps) {
  const isOutdated = (typing.text ?? text) !== asked;
  if (asked.trim() === "") {
    return (
      <EmptyState icon="table" title="The rows will be shown here">
        {isSparql ? "Write a query, and run it." : "They follow the walk as you draw it."}
      </EmptyState>
    );
  }
  if (asked === text && reading.error) {
    return (
      <EmptyState icon="warning" title="There is no answer">
        The message above says why.
      </EmptyState>
    );
  }
  if (asked === text && !reading.data) return <Loaded load={reading}>{() => null}</Loaded>;
  return (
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
        {...{ prefixes, isOutdated }}
        warnings={reading.data?.warnings ?? []}
      />
    </>
  );
}

function Workbench({ graph }: { graph: Graph }) {
  const words = useMemo(() => new Vocabulary(graph), [graph]);
  const address = useAddress();
  const [text, isSparql] = [address.q ?? "", isSparqlAddress(address)];
  const reading = useLoad(text.trim() ? (signal) => api.rewrite({ query: text, as: ["sparql"] }, signal) : null, [
    text,
  ]);
  const running = useRunning(text, reading);
  const { typing, run } = running;

  const source = useRef<HTMLElement>(null);
  const editor = () => EditorView.findFromDOM(source.current!)!;
  const insert = (name: string) =>
    editor().dispatch(editor().state.replaceSelection(`${name} `), { scrollIntoView: true });
  useShortcuts("The query's text", [
    { keys: "e", does: "Put the focus on the text", run: () => editor().focus() },
    { keys: "Mod+Enter", does: "Run the query", run },
  ]);

  return (
    <Split name="query" share={0.44}>
      <Board {...{ text, reading, words, isSparql, insert }} />
      <>
        <QueryBar finishTyping={typing.finish} />
        <Split name="query-answer" isStacked share={0.54}>
          <Texts {...{ text, typing, reading, words, isSparql, run }} editorRef={source} />
          <section class="fill" aria-label="Answer">
            <Result {...{ text, reading, running, isSparql }} prefixes={graph.prefixes} />
          </section>
        </Split>
      </>
    </Split>
  );
}

export function QueryView() {
  return <Loaded load={useGraph()}>{(graph) => <Workbench graph={graph} />}</Loaded>;
}
