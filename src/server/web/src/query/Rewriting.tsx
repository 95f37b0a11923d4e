// How the query is answered: its union of conjunctive queries, its algebra and its SQL.
import { api, type Rewriting, useLoad } from "../api";
import { Button, Chip, copyText, Editor, Loaded, Tabs } from "../ui";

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

export function RewritingPane({ query, form, setForm }: RewritingProps) {
  const union = useRewriting(query, "wrappers");
  // The others are asked for only when they are looked at, since SQL reads the sources.
  const other = useRewriting(form === "wrappers" ? undefined : query, form);
  const text = form === "wrappers" ? undefined : other.data?.[form];
  const tabs = [
    { id: "wrappers", title: "Union", badge: union.data?.count && grouped(union.data.count) },
    { id: "algebra", title: "Algebra" },
    { id: "sql", title: "SQL" },
  ] as const;
  const copy = text && <Button look="quiet" icon="copy" label="Copy" onClick={() => copyText(text, "the text")} />;
  return (
    <section class="fill" aria-label="Rewriting">
      <Tabs label="Forms of the rewriting" tabs={tabs} value={form} onChange={setForm} tools={copy}>
        {form === "wrappers" ? (
          <Loaded load={union}>{(rewriting) => <Union {...rewriting} />}</Loaded>
        ) : (
          <Loaded load={other}>
            {({ sql, algebra }) =>
              sql ? (
                <Editor label="SQL" language="sql" value={sql} />
              ) : (
                <pre class="query-algebra scroll" tabIndex={0}>
                  {algebra}
                </pre>
              )
            }
          </Loaded>
        )}
      </Tabs>
    </section>
  );
}
