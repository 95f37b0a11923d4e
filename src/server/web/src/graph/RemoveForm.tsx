import type { GraphTerm } from "../canvas";
import { EditDialog, type FormProps } from "./EditDialog";
import { targetOf } from "./terms";

export function RemoveForm({ subject, ...form }: FormProps & { subject: GraphTerm }) {
  const what = `the ${subject.kind} ${subject.term.name}`;
  return (
    <EditDialog
      {...form}
      title={`Remove ${what}?`}
      verb="Remove"
      summary={`Removed ${what}`}
      edits={[{ action: "remove", ...targetOf(subject) }]}
    >
      {subject.kind === "concept" && <p>Its features and relations go with it. Concepts below it move up.</p>}
      <p class="muted">This is refused while a wrapper or a saved query needs it.</p>
    </EditDialog>
  );
}
