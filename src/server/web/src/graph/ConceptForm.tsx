import { useState } from "preact/hooks";
import type { Edit } from "../api";
import type { GraphTerm } from "../canvas";
import { Checkbox, Chip, Combobox, Field, TextInput } from "../ui";
import { EditDialog, type FormProps } from "./EditDialog";
import { changeOf, NameField, TypeInput, useForm, WordingFields, wordingOf } from "./fields";
import { conceptOptions, nameOf } from "./terms";

interface Row {
  name: string;
  datatype: string;
  isKey: boolean;
}

const BLANK: Row = { name: "", datatype: "", isKey: false };

/** There is always an empty row to go on in. */
function FeatureRows({ rows, onChange }: { rows: Row[]; onChange: (rows: Row[]) => void }) {
  const shown = rows.at(-1)?.name === "" ? rows : [...rows, BLANK];
  return (
    <fieldset class="feature-rows">
      <legend>Features</legend>
      {shown.map((row, index) => {
        const set = (change: Partial<Row>) => onChange(shown.with(index, { ...row, ...change }));
        const title = `Feature ${index + 1}`;
        return (
          <div>
            <TextInput
              aria-label={title}
              placeholder={index === 0 ? "customerId" : "Another"}
              value={row.name}
              onChange={(name) => set({ name })}
            />
            <TypeInput
              aria-label={`Type of feature ${index + 1}`}
              value={row.datatype}
              onChange={(datatype) => set({ datatype })}
            />
            <Checkbox aria-label={`Key: feature ${index + 1}`} value={row.isKey} onChange={(isKey) => set({ isKey })}>
              Key
            </Checkbox>
          </div>
        );
      })}
      <p class="small muted">The key tells one instance from another, and wrappers join on it.</p>
    </fieldset>
  );
}

function featureEdits(concept: string, rows: Row[]): Edit[] {
  return rows
    .filter(({ name }) => name.trim() !== "")
    .map(({ name, datatype, isKey }) => {
      const members = { datatype: datatype.trim() || undefined, is_key: isKey || undefined };
      return { action: "add", kind: "feature", term: name.trim(), concept, ...members };
    });
}

export function ConceptForm({ subject, ...form }: FormProps & { subject?: GraphTerm & { kind: "concept" } }) {
  const { values, bind, changed } = useForm({ ...wordingOf(subject), parents: subject?.term.parents ?? [] });
  const [rows, setRows] = useState<Row[]>([]);
  const name = values.name.trim();
  const addition = { ...changed, name: undefined, action: "add", kind: "concept", term: name } as const;
  const edits = subject ? changeOf(subject, changed) : name ? [addition, ...featureEdits(name, rows)] : [];
  const parents = bind("parents");
  const candidates = conceptOptions(form.graph).filter(
    ({ value }) => value !== subject?.id && !parents.value.includes(value),
  );
  return (
    <EditDialog
      {...form}
      title={subject ? `Edit ${subject.term.name}` : "New concept"}
      verb={subject ? "Save" : "Add"}
      summary={`${subject ? "Changed" : "Added"} the concept ${name}`}
      edits={edits}
    >
      <NameField bind={bind} example="Customer" isRenamed={!!subject && "name" in changed} />
      {!subject && <FeatureRows rows={rows} onChange={setRows} />}
      <WordingFields bind={bind} />
      {candidates.length + parents.value.length > 0 && (
        <Field label="Is a kind of" hint="It inherits their features, relations and key.">
          {parents.value.length > 0 && (
            <div class="row wrap">
              {parents.value.map((iri) => {
                const run = () => parents.onChange(parents.value.filter((other) => other !== iri));
                const parent = nameOf(form.graph, iri);
                return (
                  <Chip tone="concept" remove={{ label: `Not a kind of ${parent}`, run }}>
                    {parent}
                  </Chip>
                );
              })}
            </div>
          )}
          <Combobox
            options={candidates}
            placeholder="Optional"
            value=""
            onChange={(iri) => parents.onChange([...parents.value, iri])}
          />
        </Field>
      )}
    </EditDialog>
  );
}
