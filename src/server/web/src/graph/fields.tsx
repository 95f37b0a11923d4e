// What the forms have in common.
import { useState } from "preact/hooks";
import type { Edit } from "../api";
import { type GraphTerm } from "../canvas";
import { Combobox, Field, type Option, TextArea, TextInput } from "../ui";
import { changesOf, targetOf } from "./terms";

interface Wording {
  name: string;
  label: string;
  comment: string;
}

export function wordingOf(subject?: GraphTerm): Wording {
  return { name: subject?.term.name ?? "", label: subject?.term.label ?? "", comment: subject?.term.comment ?? "" };
}

/** A form's values, a setter for each, and those that differ from what it started with. */
export function useForm<T extends object>(initial: T) {
  const [before] = useState(initial);
  const [values, setValues] = useState(initial);
  const bind = <Name extends keyof T>(name: Name) => ({
    value: values[name],
    onChange: (value: T[Name]) => setValues((others) => ({ ...others, [name]: value })),
  });
  return { values, bind, changed: changesOf(before, values) };
}

/** The edit that changes a term, or none if nothing would change. */
export function changeOf(subject: GraphTerm, { name, ...members }: Partial<Edit> & { name?: string }): Edit[] {
  const all = { ...members, rename: name?.trim() };
  if (all.rename === "" || Object.values(all).every((value) => value === undefined)) return [];
  return [{ action: "change", ...targetOf(subject), ...all }];
}

type Bind = (name: keyof Wording) => { value: string; onChange: (value: string) => void };

export function NameField({ bind, example, isRenamed }: { bind: Bind; example: string; isRenamed: boolean }) {
  return (
    <Field label="Name" hint={isRenamed && "Wrappers and queries that use the old name keep working."}>
      <TextInput {...bind("name")} placeholder={example} required autofocus />
    </Field>
  );
}

export function WordingFields({ bind }: { bind: Bind }) {
  return (
    <>
      <Field label="Label">
        <TextInput {...bind("label")} placeholder="Optional" />
      </Field>
      <Field label="Comment">
        <TextArea {...bind("comment")} placeholder="Optional" />
      </Field>
    </>
  );
}

const DEFAULT_TYPE = "xsd:string";

const TYPES: Option[] = Object.entries({
  "xsd:string": "text",
  "xsd:integer": "a whole number",
  "xsd:decimal": "an exact number",
  "xsd:double": "a measurement",
  "xsd:boolean": "true or false",
  "xsd:date": "a day",
  "xsd:dateTime": "a moment",
  "rdf:langString": "text with a language",
  "rdfs:Resource": "an IRI",
}).map(([value, detail]) => ({ value, label: value, detail }));

export function TypeInput(props: { value: string; onChange: (value: string) => void; "aria-label"?: string }) {
  return <Combobox {...props} options={TYPES} placeholder={DEFAULT_TYPE} isFree />;
}

/** They need no declaring, so a workspace's own list may lack them. */
export const TYPE_PREFIXES = {
  xsd: "http://www.w3.org/2001/XMLSchema#",
  rdf: "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
  rdfs: "http://www.w3.org/2000/01/rdf-schema#",
};
