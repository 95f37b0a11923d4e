// The query's text, with what it is rewritten to or else what is wrong with it.
import type { Ref } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Load, Rewriting } from "../api";
import { Button, copyText, Editor, Notices } from "../ui";
import { changeQuery, history, isSparql as isSparqlAddress, type Typing } from "./address";
import { sparqlSupport, walkSupport } from "./languages";
import { type Form, RewritingPane } from "./Rewriting";
import { variablesOf } from "./sketch";
import type { Vocabulary } from "./vocabulary";

function backToWalk(): void {
  const { q } = history.value.past.findLast((address) => !isSparqlAddress(address)) ?? {};
  changeQuery({ q, lang: undefined });
}

function Translation({ sparql }: { sparql: string }) {
  return (
    <section class="fill" aria-label="Its SPARQL">
      <header class="query-heading">
        <h2 class="grow">SPARQL</h2>
        <Button look="quiet" icon="copy" label="Copy the SPARQL" onClick={() => copyText(sparql, "the SPARQL")} />
      </header>
      <Editor label="The walk as SPARQL" language="sparql" value={sparql.trimEnd()} />
    </section>
  );
}

function useSupport(words: Vocabulary, isSparql: boolean, reading: Load<Rewriting>) {
  // While a clause is half typed the walk can't be read, and its last variables are the ones to offer.
  const variables = useMemo(() => ({ current: [] as string[] }), []);
  if (reading.data?.walk) variables.current = variablesOf(reading.data.walk);
  return useMemo(() => (isSparql ? sparqlSupport(words) : walkSupport(words, variables)), [words, isSparql]);
}

function exampleOf({ graph }: Vocabulary): string {
  const concept = graph.concepts.find(({ features }) => features.length > 0);
  const features = concept?.features.slice(0, 2).map(({ name }) => name);
  return concept ? `Draw on the graph, or type a walk such as ${concept.name}(${features?.join(", ")})` : "Type a walk";
}

interface TextsProps {
  text: string;
  typing: Typing;
  reading: Load<Rewriting>;
  words: Vocabulary;
  isSparql: boolean;
  run: () => void;
  editorRef: Ref<HTMLElement>;
}

export function Texts({ text, typing, reading, words, isSparql, run, editorRef }: TextsProps) {
  const { data, error } = reading;
  const [form, setForm] = useState<Form>("wrappers");
  const isBlank = text.trim() === "";
  const toSparql = () => changeQuery({ q: data?.sparql, lang: "sparql" });
  const tools = isSparql ? (
    <>
      <Button look="quiet" icon="draw" onClick={data?.walk ? () => changeQuery({ lang: undefined }) : backToWalk}>
        Back to drawing
      </Button>
      <Button look="primary" icon="play" keys="Mod+Enter" onClick={run}>
        Run
      </Button>
    </>
  ) : (
    <Button look="quiet" icon="code" disabled={!isBlank && !data} onClick={toSparql}>
      {isBlank ? "Write SPARQL" : "Edit as SPARQL"}
    </Button>
  );
  return (
    <div class="query-texts" data-language={isSparql ? "sparql" : "walk"}>
      <section ref={editorRef} class="query-source fill" aria-label="The query" onFocusOut={typing.finish}>
        <header class="query-heading">
          <h2 class="grow">{isSparql ? "SPARQL" : "Walk"}</h2>
          {tools}
        </header>
        <Editor
          label={isSparql ? "SPARQL" : "Walk"}
          value={typing.text ?? text}
          onChange={typing.type}
          onSubmit={run}
          language={isSparql ? "sparql" : undefined}
          extension={useSupport(words, isSparql, reading)}
          errors={typing.text === undefined ? error?.errors : undefined}
          placeholder={isSparql ? "SELECT * WHERE { ?s ?p ?o } LIMIT 10" : exampleOf(words)}
          hasLineNumbers
        />
      </section>
      <div class="query-forms">
        {error ? (
          <div class="query-faults scroll">
            <Notices errors={error.errors} warnings={error.warnings} />
          </div>
        ) : isBlank ? (
          <p class="state muted">
            {isSparql ? "The wrappers that answer the query" : "Its SPARQL and the wrappers that answer it"} will be
            shown here.
          </p>
        ) : (
          <>
            {!isSparql && <Translation sparql={data?.sparql ?? ""} />}
            <RewritingPane key="rewriting" query={data && text} form={form} setForm={setForm} />
          </>
        )}
      </div>
    </div>
  );
}
