import { useState } from "preact/hooks";
import { Button, Dialog, Field, Select, TextInput } from "../ui";
import type { Kind } from "./datatypes";
import { changeColumn, type Edit, ofNodes, replaceClause, withColumn } from "./edits";
import { arityOf, conditionOf, faultOf, type Filter, kindOfColumn, MISSING, type Test, testsFor } from "./filters";
import { columnOf, type Sketch } from "./sketch";
import type { Vocabulary } from "./vocabulary";

export interface Offer {
  value: string;
  node: string;
  feature: string;
  name: string;
}

/** Every feature of every node, listed or not. */
export function offersOf({ nodes }: Sketch, words: Vocabulary): Offer[] {
  return nodes.flatMap(({ name: node, concept }) =>
    words.featuresOf(concept).map(({ iri, name }) => ({ value: `${node} ${iri}`, node, feature: iri, name })),
  );
}

/** A walk tests only what it lists, and only an optional column can be missing. */
const withFilter =
  ({ node, feature }: Offer, test: Test, values: string[], replaced?: string): Edit =>
  (before, words) => {
    const [listed, name] = withColumn(before, node, feature);
    const column = columnOf(listed, node, feature)!;
    const sketch = test.label === MISSING ? changeColumn(listed, name, { is_optional: !column.is_gathered }) : listed;
    return replaceClause(sketch, "where", replaced, conditionOf({ column, test, values }, words));
  };

const INPUTS: Partial<Record<Kind, object>> = {
  number: { inputMode: "decimal" },
  date: { type: "date" },
  dateTime: { type: "datetime-local", step: 1 },
};

interface FilterDialogProps {
  sketch: Sketch;
  words: Vocabulary;
  /** The condition to change. Without one, a new one is added. */
  replaced?: string;
  start: Partial<Filter>;
  change: (edit: Edit) => void;
  onClose: () => void;
}

export function FilterDialog({ sketch, words, replaced, start, change, onClose }: FilterDialogProps) {
  const offers = offersOf(sketch, words);
  const first = start.column ?? sketch.columns[0];
  const [chosen, setChosen] = useState(first && `${first.node} ${first.feature}`);
  const [testLabel, setTestLabel] = useState(start.test?.label);
  const [typed, setTyped] = useState(start.values ?? []);
  const [isTried, setTried] = useState(false);

  const offer = offers.find(({ value }) => value === chosen) ?? offers[0];
  if (!offer) return null;
  const column = columnOf(sketch, offer.node, offer.feature);
  const subject = column ?? { feature: offer.feature, is_gathered: false };
  const [kind, tests] = [kindOfColumn(subject, words), testsFor(subject, words)];
  const test = tests.find(({ label }) => label === testLabel) ?? tests[0]!;
  const values = Array.from({ length: arityOf(test) }, (_, index) => typed[index] ?? "");

  const submit = () => {
    if (values.some((value) => faultOf(value, kind))) return setTried(true);
    change(ofNodes([offer.node], withFilter(offer, test, values, replaced)));
    onClose();
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" look="primary">
        {replaced === undefined ? "Add the filter" : "Change the filter"}
      </Button>
    </>
  );
  return (
    <Dialog title="Keep the rows where" onClose={onClose} onSubmit={submit} actions={actions}>
      <div class="query-fields">
        <Field label="Feature" hint={!column && "It becomes a column too."}>
          <Select
            options={offers.map(({ value, node, name }) => ({ value, label: `${name} of ${node}` }))}
            value={offer.value}
            onChange={setChosen}
          />
        </Field>
        <Field label="Test">
          <Select options={tests.map(({ label }) => label)} value={test.label} onChange={setTestLabel} />
        </Field>
      </div>
      <div class="query-fields">
        {values.map((value, index) => (
          <Field
            label={values.length === 1 ? "Value" : index === 0 ? "From" : "To"}
            hint={
              kind === "dateTime"
                ? "As the rows show it, in their own zones."
                : test.template.includes("lcase") && "In upper or lower case."
            }
            error={isTried && faultOf(value, kind)}
          >
            <TextInput
              {...INPUTS[kind]}
              autofocus={index === 0 && start.column !== undefined}
              value={value}
              onChange={(text) => setTyped(values.with(index, text))}
            />
          </Field>
        ))}
      </div>
    </Dialog>
  );
}
