import type { GraphTerm } from "../canvas";
import { prefixed } from "../lib/text";
import { Checkbox, Combobox, Field } from "../ui";
import { EditDialog, type FormProps } from "./EditDialog";
import { changeOf, NameField, TYPE_PREFIXES, TypeInput, useForm, WordingFields, wordingOf } from "./fields";
import { conceptOptions } from "./terms";

interface FeatureFormProps extends FormProps {
  subject?: GraphTerm & { kind: "feature" };
  /** Of a new one. */
  concept?: string;
}

export function FeatureForm({ subject, concept = "", ...form }: FeatureFormProps) {
  const { values, bind, changed } = useForm({
    ...wordingOf(subject),
    concept: subject?.concept.iri ?? concept,
    datatype: subject ? prefixed(subject.term.datatype, { ...form.graph.prefixes, ...TYPE_PREFIXES }) : "",
    is_key: subject?.term.is_key ?? false,
  });
  const name = values.name.trim();
  const addition = {
    ...changed,
    name: undefined,
    action: "add",
    kind: "feature",
    term: name,
    concept: values.concept,
  } as const;
  return (
    <EditDialog
      {...form}
      title={subject ? `Edit ${subject.term.name}` : "New feature"}
      verb={subject ? "Save" : "Add"}
      summary={`${subject ? "Changed" : "Added"} the feature ${name}`}
      edits={!name || !values.concept ? [] : subject ? changeOf(subject, changed) : [addition]}
    >
      <NameField bind={bind} example="customerName" isRenamed={!!subject && "name" in changed} />
      <div class="pair">
        <Field label="Concept">
          <Combobox {...bind("concept")} options={conceptOptions(form.graph)} required />
        </Field>
        <Field label="Type">
          <TypeInput {...bind("datatype")} />
        </Field>
      </div>
      <Checkbox {...bind("is_key")}>Part of the concept's key</Checkbox>
      <WordingFields bind={bind} />
    </EditDialog>
  );
}
