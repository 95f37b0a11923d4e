// The second step: the fields that were found.
import { useEffect } from "preact/hooks";
import { type DraftAttribute, type DraftWrapper, useAction } from "../../api";
import { count, localName } from "../../lib/text";
import { Chip, type Column, Field, Notices, Select, Spinner, Table } from "../../ui";
import { Frame } from "./Frame";
import { Proposal } from "./Proposal";
import { isFault, isShownInSignature } from "./wording";
import { type Drafted, draftFrom, goToStep } from "./work";

const COLUMNS: Column<DraftAttribute>[] = [
  { title: "Attribute", cell: ({ name }) => <Chip tone="attribute">{name}</Chip> },
  { title: "Path", cell: ({ path }) => (path === null ? <span class="muted">computed</span> : <code>{path}</code>) },
  { title: "Type", cell: ({ datatype }) => datatype && localName(datatype) },
  {
    title: "Examples",
    cell: ({ examples }) => (
      <div class="examples">
        {examples.map((example) => (
          <code class="clip" title={example}>
            {example}
          </code>
        ))}
      </div>
    ),
  },
  { title: "Proposed feature", cell: (attribute) => <Proposal attribute={attribute} /> },
];

/** It ends with this step, since a later one's choices are for the draft that it was given. */
function useRedraft({ origin, places }: Drafted) {
  const redraft = useAction((signal, records: string) => draftFrom({ ...origin, records }, signal, places));
  useEffect(() => redraft.cancel, []);
  return redraft;
}

interface RecordsChoiceProps {
  drafted: Drafted;
  wrapper: DraftWrapper;
  redraft: ReturnType<typeof useRedraft>;
}

function RecordsChoice({ drafted, wrapper, redraft }: RecordsChoiceProps) {
  return (
    <>
      <Field label="Records" hint="The document has records in several places. Each one here is a row.">
        <div class="row">
          <Select options={drafted.places} value={wrapper.records ?? ""} onChange={redraft.run} />
          {redraft.isBusy && <Spinner />}
        </div>
      </Field>
      <Notices errors={redraft.error?.errors} />
    </>
  );
}

export function Signature({ drafted }: { drafted: Drafted }) {
  const { wrappers } = drafted.draft;
  const redraft = useRedraft(drafted);
  // What the mapping lacks is for the next step.
  const remarks = drafted.warnings.filter((notice) => !isFault(notice) && !isShownInSignature(notice));
  return (
    <Frame step="signature" next={{ title: "Map it", run: () => goToStep("mapping"), isBusy: redraft.isBusy }}>
      <div class="scroll">
        <div class="sheet stack">
          <h2>This is what the data holds</h2>
          {remarks.map(({ kind, message }) => kind === "note" && <p class="muted">{message}</p>)}
          <Notices warnings={remarks.filter(({ kind }) => kind !== "note")} />
          {wrappers.map((wrapper) => (
            <section class="report-part">
              {drafted.places.length > 1 && <RecordsChoice {...{ drafted, wrapper, redraft }} />}
              <div class="row">
                <Chip tone="wrapper">{wrapper.name}</Chip>
                {count(wrapper.attributes.length, "attribute")}
                {wrapper.records && <code class="muted clip">{wrapper.records}</code>}
              </div>
              <Table label={`The signature of ${wrapper.name}`} columns={COLUMNS} rows={wrapper.attributes} />
            </section>
          ))}
        </div>
      </div>
    </Frame>
  );
}
