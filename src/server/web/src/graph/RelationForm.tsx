import type { GraphTerm } from "../canvas";
import { Combobox, Field } from "../ui";
import { EditDialog, type FormProps } from "./EditDialog";
import { changeOf, NameField, useForm, WordingFields, wordingOf } from "./fields";
import { conceptOptions } from "./terms";

interface RelationFormProps extends FormProps {
  subject?: GraphTerm & { kind: "relation" };
  /** The ends of a new one. */
  from?: string;
  to?: string;
}

export function RelationForm({ subject, from = "", to = "", ...form }: RelationFormProps) {
  const { values, bind, changed } = useForm({
    ...wordingOf(subject),
    from: subject?.term.from ?? from,
    to: subject?.term.to ?? to,
  });
  const { label, comment } = changed;
  const name = values.name.trim();
  const addition = {
    action: "add",
    kind: "relation",
    term: name,
    concept: values.from,
    target: values.to,
    label,
    comment,
  } as const;
  const edits = subject
    ? changeOf(subject, { name: changed.name, label, comment, new_target: changed.to })
    : [addition];
  const options = conceptOptions(form.graph);
  return (
    <EditDialog
      {...form}
      title={subject ? `Edit ${subject.term.name}` : "New relation"}
      verb={subject ? "Save" : "Add"}
      summary={`${subject ? "Changed" : "Added"} the relation ${name}`}
      edits={name && values.from && values.to ? edits : []}
    >
      <NameField bind={bind} example="belongsTo" isRenamed={!!subject && "name" in changed} />
      <div class="pair">
        <Field label="From">
          <Combobox {...bind("from")} options={options} disabled={!!subject} required />
        </Field>
        <Field label="To">
          <Combobox {...bind("to")} options={options} required />
        </Field>
      </div>
      <WordingFields bind={bind} />
    </EditDialog>
  );
}
