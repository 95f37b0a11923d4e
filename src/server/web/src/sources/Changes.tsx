import { useState } from "preact/hooks";
import type { Change } from "../api";
import { count } from "../lib/text";
import { Button, Chip, type Column, Table, type Tone } from "../ui";

const FATES: { mapping: string; tone: Tone; title: string }[] = [
  { mapping: "absorbed", tone: "success", title: "The new wrapper fills the same, so queries don't notice" },
  { mapping: "lost", tone: "danger", title: "Only older releases still give it" },
  { mapping: "gained", tone: "accent", title: "No earlier release gave it" },
];

/** Past this many, those that concern neither the graph nor old readers are shown on request. */
const FEW = 15;

const BREAKING = "A reader of the old shape would fail or go wrong";

const COLUMNS: Column<Change>[] = [
  { title: "Change", cell: ({ change }) => change },
  { title: "Of", cell: ({ of }) => of },
  { title: "Old", cell: ({ old }) => <code>{old}</code> },
  { title: "New", cell: (change) => <code>{change.new}</code> },
  { title: "Breaking", cell: ({ breaking }) => (breaking ? "yes" : <span class="muted">no</span>) },
  {
    title: "Mapping",
    cell: ({ mapping }) => {
      const fate = FATES.find((known) => known.mapping === mapping);
      return mapping && <Chip {...fate}>{mapping}</Chip>;
    },
  },
];

const WRAPPER: Column<Change> = { title: "Wrapper", cell: ({ wrapper }) => wrapper };

/** The diff from one release to the next. */
export function Changes({ title, changes }: { title: string; changes: Change[] }) {
  const breaking = changes.filter((change) => change.breaking).length;
  const [showsAll, setShowsAll] = useState(false);
  const shown =
    showsAll || changes.length <= FEW ? changes : changes.filter((change) => change.breaking || change.mapping);
  const hasSeveral = new Set(changes.map(({ wrapper }) => wrapper)).size > 1;
  return (
    <section class="report-part">
      <div class="row wrap">
        <h3>{title}</h3>
        <span>{count(changes.length, "change")}</span>
        <Chip tone={breaking > 0 ? "warning" : "plain"} title={BREAKING}>
          {breaking > 0 ? `${breaking} breaking` : "not breaking"}
        </Chip>
        {FATES.map((fate) => {
          const number = changes.filter(({ mapping }) => mapping === fate.mapping).length;
          return number > 0 && <Chip {...fate}>{`${number} ${fate.mapping}`}</Chip>;
        })}
      </div>
      {shown.length > 0 && <Table label={title} columns={hasSeveral ? [WRAPPER, ...COLUMNS] : COLUMNS} rows={shown} />}
      {shown.length < changes.length && (
        <div>
          <Button look="quiet" icon="down" onClick={() => setShowsAll(true)}>
            Show {count(changes.length - shown.length, "harmless change")}
          </Button>
        </div>
      )}
    </section>
  );
}
