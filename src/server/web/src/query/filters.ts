// Conditions for people who don't write SPARQL: what each kind of column offers, and the `where` that each becomes.
import type { WalkColumn } from "../api";
import { NUMBER, tokensOf } from "./clauses";
import { type Kind, kindOf } from "./datatypes";
import type { Sketch } from "./sketch";
import type { Vocabulary } from "./vocabulary";

export interface Test {
  label: string;
  /** With $x for the variable, and $1 and $2 for the values. */
  template: string;
}

export interface Filter {
  column: WalkColumn;
  test: Test;
  values: string[];
}

export const MISSING = "is missing";

const testsFrom = (templates: Record<string, string>): Test[] =>
  Object.entries(templates).map(([label, template]) => ({ label, template }));

/** By `str`, since text in a language equals no plain text. */
const TEXT_TESTS = {
  contains: "contains(lcase(str($x)), lcase($1))",
  "does not contain": "!contains(lcase(str($x)), lcase($1))",
  is: "str($x) = $1",
  "is not": "str($x) != $1",
  "starts with": "strstarts(lcase(str($x)), lcase($1))",
  "ends with": "strends(lcase(str($x)), lcase($1))",
};

/** By their text, since SPARQL can't compare a time that has a zone with a near one that has none, and drops the row. */
const timeTests = (value: string) => ({
  "is on or after": `${value} >= $1`,
  "is on or before": `${value} <= $1`,
  "is after": `${value} > $1`,
  "is before": `${value} < $1`,
  "is between": `${value} >= $1 && ${value} <= $2`,
  is: `${value} = $1`,
  "is not": `${value} != $1`,
});

const TESTS: Record<Kind, Record<string, string>> = {
  text: TEXT_TESTS,
  number: {
    is: "$x = $1",
    "is not": "$x != $1",
    "is at least": "$x >= $1",
    "is at most": "$x <= $1",
    "is more than": "$x > $1",
    "is less than": "$x < $1",
    "is between": "$x >= $1 && $x <= $2",
  },
  date: timeTests("substr(str($x), 1, 10)"),
  dateTime: timeTests("substr(str($x), 1, 19)"),
  boolean: { "is true": "$x = true", "is false": "$x = false" },
};

type Subject = Pick<WalkColumn, "feature" | "is_gathered">;

export function kindOfColumn({ feature, is_gathered }: Subject, words: Vocabulary): Kind {
  return is_gathered ? "text" : kindOf(words.feature(feature)?.datatype);
}

/** A gathered cell without values is empty text. */
export function testsFor(column: Subject, words: Vocabulary): Test[] {
  const [absent, present] = column.is_gathered ? ["strlen($x) = 0", "strlen($x) > 0"] : ["!bound($x)", "bound($x)"];
  return testsFrom({ ...TESTS[kindOfColumn(column, words)], [MISSING]: absent, "has a value": present });
}

export const arityOf = ({ template }: Test): number => template.match(/\$\d/g)?.length ?? 0;

const FORMS: Partial<Record<Kind, [RegExp, string]>> = {
  number: [new RegExp(`^${NUMBER.source}$`), "Give a number, such as 180 or 1.75."],
  date: [/^\d{4}-\d\d-\d\d$/, "Give a date."],
  dateTime: [/^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d)?$/, "Give a date and a time."],
};

/** What is wrong with a value as it was typed, if anything. */
export function faultOf(value: string, kind: Kind): string | undefined {
  const [form, advice] = FORMS[kind] ?? [];
  return form?.test(value.trim()) === false ? advice : undefined;
}

/** A number stays the digits that were typed. JSON's escapes are SPARQL's too. */
function literalOf(value: string, kind: Kind): string {
  if (kind === "number") return value.trim();
  const lacksSeconds = kind === "dateTime" && /T\d\d:\d\d$/.test(value);
  return JSON.stringify(lacksSeconds ? `${value}:00` : value);
}

export function conditionOf({ column, test, values }: Filter, words: Vocabulary): string {
  const kind = kindOfColumn(column, words);
  return test.template.replace(/\$(\w)/g, (_, slot: string) =>
    slot === "x" ? `?${column.name}` : literalOf(values[Number(slot) - 1] ?? "", kind),
  );
}

function valueOf(token: string, kind: Kind): string[] {
  if (kind === "number") return faultOf(token, kind) ? [] : [token];
  if (!token.startsWith('"')) return [];
  try {
    return [JSON.parse(token) as string];
  } catch {
    return [];
  }
}

/** The filter that would be written just as this condition is, if there is one. */
export function filterOf(condition: string, { columns }: Sketch, words: Vocabulary): Filter | undefined {
  const tokens = tokensOf(condition);
  const column = columns.find(({ name }) => tokens.includes(`?${name}`));
  if (!column) return undefined;
  const kind = kindOfColumn(column, words);
  const values = tokens.flatMap((token) => valueOf(token, kind)).filter((value) => !faultOf(value, kind));
  return testsFor(column, words)
    .map((test) => ({ column, test, values }))
    .find((filter) => conditionOf(filter, words) === condition);
}

export function describeFilter({ column, test, values }: Filter, words: Vocabulary): string {
  const isText = !FORMS[kindOfColumn(column, words)];
  const shown = values.map((value) => (isText ? `“${value}”` : value));
  return `${column.name} ${test.label} ${shown.join(" and ")}`.trim();
}
