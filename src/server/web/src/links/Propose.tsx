import { useState } from "preact/hooks";
import { api, type ProposalCount, type ProposalsReply, useAction } from "../api";
import { figure } from "../lib/text";
import { Button, Checkbox, type Column, Dialog, Notices, Table } from "../ui";
import { type Filter, setFilter } from "./filter";

const COLUMNS: Column<ProposalCount>[] = [
  { title: "Sources", cell: ({ left, right }) => `${left} and ${right}` },
  { title: "Of", cell: ({ kind, of }) => (kind === "attribute" ? `an attribute for ${of}` : of) },
  { title: "Proposed", cell: ({ proposed }) => figure(proposed), isNumeric: true },
  { title: "New", cell: (row) => figure(row.new), isNumeric: true },
];

function Outcome({ reply, onClose }: { reply: ProposalsReply; onClose: () => void }) {
  const hasFound = reply.proposed.length > 0;
  const review = () => {
    setFilter({ state: undefined });
    onClose();
  };
  const done = (
    <Button look="primary" autofocus onClick={review}>
      {hasFound ? "Review them" : "Close"}
    </Button>
  );
  return (
    <Dialog
      title={hasFound ? "Links are proposed" : "No links were found"}
      onClose={onClose}
      actions={done}
      isWide={hasFound}
    >
      {hasFound ? (
        <Table label="Proposals" columns={COLUMNS} rows={reply.proposed} />
      ) : (
        <p>Either nothing in two sources looks alike, or all that does is one already or has been decided.</p>
      )}
      <Notices warnings={reply.warnings} />
    </Dialog>
  );
}

/** It proposes within what the filter chooses. */
export function Propose({ filter: { kind, concept, source }, onClose }: { filter: Filter; onClose: () => void }) {
  const [many, setMany] = useState(false);
  const [reply, setReply] = useState<ProposalsReply>();
  const action = useAction((signal) =>
    api.proposeLinks({ kind, many, concepts: concept ? [concept] : [], sources: source ? [source] : [] }, signal),
  );
  const close = () => {
    action.cancel();
    onClose();
  };
  if (reply) return <Outcome reply={reply} onClose={onClose} />;
  const scope = [kind && `of ${kind}s`, concept && `of ${concept}`, source && `with an end in ${source}`].filter(
    Boolean,
  );
  const actions = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button type="submit" look="primary" isBusy={action.isBusy} autofocus>
        {action.isBusy ? "Comparing the sources" : "Propose"}
      </Button>
    </>
  );
  return (
    <Dialog title="Propose links" onClose={close} onSubmit={() => void action.run().then(setReply)} actions={actions}>
      <p>
        This compares each two sources that fill the same concept, and looks for features that attributes could fill.
        Your decisions stay, and no query changes until you accept a link.
      </p>
      {scope.length > 0 && <p>As the filters say, it looks only for links {scope.join(", ")}.</p>}
      <Checkbox value={many} onChange={setMany}>
        A source may have duplicates: allow several partners for an instance
      </Checkbox>
      <Notices errors={action.error?.errors} />
    </Dialog>
  );
}
