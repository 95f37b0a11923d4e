import type { Edit } from "../api";
import { type GraphTerm, taxonomyOf } from "../canvas";
import { Checkbox, Dot, Field, TextInput } from "../ui";
import { EditDialog, type FormProps } from "./EditDialog";
import { changeOf, useForm } from "./fields";
import { nameOf } from "./terms";

/** The whole key at once, since the steps from one key to another may not be valid by themselves. */
export function KeyForm({ subject, ...form }: FormProps & { subject: GraphTerm & { kind: "concept" } }) {
  const members = [...taxonomyOf(form.graph).terms.values()]
    .filter((each) => each.kind !== "concept")
    .filter((each) => (each.kind === "feature" ? each.concept.iri : each.term.from) === subject.id);
  const key = useForm(Object.fromEntries(members.map(({ id, term }) => [id, term.is_key])));
  const iris = useForm({ iri_template: subject.term.iri_template ?? "" });
  const edits: Edit[] = [
    ...members.flatMap((member) => changeOf(member, { is_key: key.changed[member.id] })),
    ...changeOf(subject, iris.changed),
  ];
  return (
    <EditDialog
      {...form}
      title={`The key of ${subject.term.name}`}
      verb="Save"
      summary={`Changed the key of ${subject.term.name}`}
      edits={edits}
    >
      <p class="muted">
        Together these tell one instance from another. Wrappers join on them, and instances' IRIs are made of them.
      </p>
      {members.length === 0 && <p>Add a feature first.</p>}
      {members.map(({ id, kind, term }) => (
        <Checkbox {...key.bind(id)} value={key.values[id] ?? term.is_key}>
          <Dot tone={kind === "feature" ? kind : "plain"} />
          {term.name} {kind === "relation" && <span class="muted">→ {nameOf(form.graph, term.to)}</span>}
        </Checkbox>
      ))}
      <Field label="IRI template" hint="Optional. It names the whole key, each part in braces.">
        <TextInput {...iris.bind("iri_template")} placeholder="http://example.org/customer/{customerId}" />
      </Field>
    </EditDialog>
  );
}
