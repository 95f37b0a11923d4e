import { useId, useState } from "preact/hooks";
import { api, type LakeTopic, useLoad } from "../api";
import { count, figure } from "../lib/text";
import { setParameters, useRoute } from "../shell/route";
import { useShortcuts } from "../shell/shortcuts";
import { Button, Checkbox, EmptyState, ErrorState, Icon, Loaded, Notices, TextInput } from "../ui";
import { hrefWith, opening } from "./address";

const LIMITS = [50, 250, 1000];
const TYPING_MS = 200;

function TableLink({ table, note }: { table: string; note: string }) {
  const isOpen = useRoute().parameters.table === table;
  return (
    <a href={hrefWith(opening(table))} aria-current={isOpen ? "true" : undefined} title={`${table}\n${note}`}>
      <Icon name="table" />
      <span class="grow">
        <span class="clip">{table}</span>
        <span class="clip small muted">{note}</span>
      </span>
    </a>
  );
}

function Nothing({ words }: { words?: string }) {
  return words === undefined ? (
    <EmptyState icon="waves" title="The lake has no tables" />
  ) : (
    <EmptyState icon="search" title="No table has those words">
      Whole words count, in headers, values and paths.
    </EmptyState>
  );
}

function More({ limit, onMore }: { limit: number; onMore: (limit: number) => void }) {
  const more = LIMITS.find((larger) => larger > limit);
  return (
    <div class="row padded muted">
      These are the first {figure(limit)}.{" "}
      {more ? <Button onClick={() => onMore(more)}>Show more</Button> : "Search for fewer."}
    </div>
  );
}

function Matches({ words }: { words: string }) {
  const [limit, setLimit] = useState(LIMITS[0]!);
  const search = (signal: AbortSignal) => api.searchLake({ words, limit }, signal);
  return (
    <Loaded load={useLoad(search, [words, limit], { keep: true, delayMs: TYPING_MS })}>
      {({ results, warnings }) => (
        <nav class="scroll lake-list" aria-label="Results">
          <Notices warnings={warnings} />
          {results.map(({ table, matches }) => (
            <TableLink table={table} note={matches} />
          ))}
          {results.length === 0 && <Nothing words={words} />}
          {results.length === limit && <More limit={limit} onMore={setLimit} />}
        </nav>
      )}
    </Loaded>
  );
}

function Way({ way }: Pick<LakeTopic, "way">) {
  return (
    <nav class="lake-way small" aria-label="The way here">
      {way.map(({ id, label, count: tables }, index) => (
        <a href={hrefWith({ topic: String(id) })} aria-current={index === way.length - 1 ? "location" : undefined}>
          {index === 0 ? `All ${count(tables, "table")}` : label}
        </a>
      ))}
    </nav>
  );
}

function Topics({ words, id }: { words?: string; id: number }) {
  const [limit, setLimit] = useState(LIMITS[0]!);
  const read = (signal: AbortSignal) => api.getLakeTopic({ id, words, limit }, signal);
  const load = useLoad(read, [id, words, limit], { keep: true, delayMs: words === undefined ? 0 : TYPING_MS });
  if (load.error && id !== 0) return <ErrorState error={load.error} onRetry={() => setParameters({ topic: "0" })} />;
  return (
    <Loaded load={load}>
      {({ topic: { way, topics, tables }, warnings }) => (
        <>
          <Way way={way} />
          <nav class="scroll lake-list" aria-label="Topics">
            <Notices warnings={warnings} />
            {topics.map((topic) => (
              <a href={hrefWith({ topic: String(topic.id) })}>
                <span class="grow clip">{topic.label}</span>
                <span class="small muted">{figure(topic.count)}</span>
                <Icon name="right" />
              </a>
            ))}
            {tables.map(({ table, rows, headers }) => (
              <TableLink table={table} note={`${count(rows, "row")} · ${headers.join(", ")}`} />
            ))}
            {way[0]!.count === 0 && <Nothing words={words} />}
            {topics.length === 0 && tables.length < way.at(-1)!.count && <More limit={limit} onMore={setLimit} />}
          </nav>
        </>
      )}
    </Loaded>
  );
}

/** The lake's topics, or what a search finds: ranked, or by topic too. */
export function Finder() {
  const { words: typed = "", topic } = useRoute().parameters;
  const words = /[\p{L}\p{N}]/u.test(typed) ? typed.trim() : undefined;
  const field = useId();
  useShortcuts("Lake", [{ keys: "/", does: "Search the lake", run: () => document.getElementById(field)?.focus() }]);
  const type = (text: string) =>
    setParameters({ words: text || undefined, topic: words && topic ? "0" : undefined }, { replace: true });
  return (
    <>
      <div class="bar lake-search">
        <TextInput
          id={field}
          type="search"
          aria-label="Search the lake"
          placeholder="Search by words"
          value={typed}
          onChange={type}
        />
        {words && (
          <Checkbox value={topic !== undefined} onChange={(isOn) => setParameters({ topic: isOn ? "0" : undefined })}>
            By topic
          </Checkbox>
        )}
      </div>
      {words && topic === undefined ? <Matches words={words} /> : <Topics words={words} id={Number(topic) || 0} />}
    </>
  );
}
