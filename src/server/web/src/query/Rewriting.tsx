// How the query is answered: its union of conjunctive queries, its algebra and its SQL.
import { useState } from "preact/hooks";
import { api, type Rewriting, useLoad } from "../api";
import { Button, Chip, copyText, Dialog, Editor, Loaded, Notices, Tabs } from "../ui";

export type Form = "wrappers" | "algebra" | "sql";

export function WrapperChips({ names }: { names: string[] }) {
  return (
    <span class="query-wrappers">
      {names.map((wrapper) => (
        <Chip tone="wrapper">{wrapper}</Chip>
      ))}
    </span>
  );
}

/** A count may be too large for a number. */
const grouped = (digits: string) => BigInt(digits).toLocaleString("en");

function Union({ wrappers = [], count = "0" }: Rewriting) {
  return (
    <div class="query-union scroll" tabIndex={0}>
      <p class="muted small">
        {count === "0"
          ? "No set of wrappers answers this by itself."
          : count === "1"
            ? "One conjunctive query, over these wrappers:"
            : `${grouped(count)} conjunctive queries, each over its wrappers:`}
      </p>
      <ol aria-label="Conjunctive queries">
        {wrappers.map((names) => (
          <li>
            <WrapperChips names={names} />
          </li>
        ))}
      </ol>
      {String(wrappers.length) !== count && <p class="muted small">Only the first {wrappers.length} are listed.</p>}
    </div>
  );
}

interface RewritingProps {
  /** Undefined until it is known to have no fault. */
  query: string | undefined;
  form: Form;
  setForm: (form: Form) => void;
}

function useRewriting(query: string | undefined, form: Form) {
  return useLoad(query ? (signal) => api.rewrite({ query, as: [form] }, signal) : null, [query, form]);
}

function Text({ sql, algebra }: Rewriting) {
  if (sql) return <Editor label="SQL" language="sql" value={sql} />;
  return (
    <pre class="query-algebra scroll" tabIndex={0}>
      {algebra}
    </pre>
  );
}

function Tools({ rewriting }: { rewriting: Rewriting }) {
  const [isLarge, setLarge] = useState(false);
  const { sql, algebra = "" } = rewriting;
  const copy = (
    <Button icon="copy" onClick={() => copyText(sql ?? algebra, "the text")}>
      Copy
    </Button>
  );
  return (
    <>
      <Button look="quiet" icon="fit" label="Enlarge" onClick={() => setLarge(true)} />
      {isLarge && (
        <Dialog isWide title={sql ? "SQL" : "Algebra"} actions={copy} onClose={() => setLarge(false)}>
          <Text {...rewriting} />
        </Dialog>
      )}
    </>
  );
}

export function RewritingPane({ query, form, setForm }: RewritingProps) {
  const union = useRewriting(query, "wrappers");
  // The others are asked for only when they are looked at, since SQL reads the sources.
  const other = useRewriting(form === "wrappers" ? undefined : query, form);
  const tabs = [
    { id: "wrappers", title: "Union", badge: union.data?.count && grouped(union.data.count) },
    { id: "algebra", title: "Algebra" },
    { id: "sql", title: "SQL" },
  ] as const;
  const tools = other.data && <Tools rewriting={other.data} />;
  return (
    <section class="query-rewriting fill" aria-label="Rewriting">
      <Tabs label="Forms of the rewriting" tabs={tabs} value={form} onChange={setForm} tools={tools}>
        {form !== "wrappers" ? (
          <Loaded load={other}>{(rewriting) => <Text {...rewriting} />}</Loaded>
        ) : union.error?.errors[0]?.kind === "unsupported" ? (
          // Some queries have no union, and are answered all the same.
          <div class="query-union scroll muted">
            <Notices isPlain warnings={union.error.errors} />
          </div>
        ) : (
          <Loaded load={union}>{(rewriting) => <Union {...rewriting} />}</Loaded>
        )}
      </Tabs>
    </section>
  );
}
