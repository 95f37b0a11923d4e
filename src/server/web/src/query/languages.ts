// Completion for SPARQL and for walks, and the colours of a walk.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { StreamLanguage, type StringStream } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import type { GraphTerm } from "../canvas";
import { localName } from "../lib/text";
import { NUMBER, variablesIn } from "./clauses";
import type { Vocabulary } from "./vocabulary";

const KEYWORDS =
  `SELECT, DISTINCT, REDUCED, CONSTRUCT, DESCRIBE, ASK, WHERE, FROM, NAMED, PREFIX, BASE, OPTIONAL, UNION,
  MINUS, GRAPH, FILTER, BIND, AS, VALUES, UNDEF, EXISTS, NOT EXISTS, IN, NOT IN, GROUP BY, HAVING, ORDER BY, LIMIT, OFFSET,
  SEPARATOR, true, false`.split(/,\s+/);

const FUNCTIONS = `ASC DESC COUNT SUM MIN MAX AVG SAMPLE GROUP_CONCAT BOUND IF COALESCE sameTerm isIRI isBlank isLiteral
  isNumeric STR LANG LANGMATCHES DATATYPE IRI BNODE STRDT STRLANG UUID STRUUID STRLEN SUBSTR UCASE LCASE STRSTARTS STRENDS
  CONTAINS STRBEFORE STRAFTER ENCODE_FOR_URI CONCAT REGEX REPLACE ABS ROUND CEIL FLOOR RAND NOW YEAR MONTH DAY HOURS MINUTES
  SECONDS TIMEZONE TZ MD5 SHA1 SHA256 SHA384 SHA512 xsd:string xsd:integer xsd:decimal xsd:double xsd:boolean xsd:date
  xsd:dateTime`.split(/\s+/);

const optionsOf = (labels: string[], detail: string, boost = 0): Completion[] =>
  [...new Set(labels)].map((label) => ({ label, detail, boost }));

const functionOptions = optionsOf(FUNCTIONS, "function", -1);

function termOptions(words: Vocabulary, spell: (term: GraphTerm["term"]) => string): Completion[] {
  return [...words.terms.values()].map((found) => {
    const detail =
      found.kind === "feature"
        ? `feature of ${found.concept.name}`
        : found.kind === "relation"
          ? `${localName(found.term.from)} → ${localName(found.term.to)}`
          : "concept";
    return { label: spell(found.term), detail, boost: 1 };
  });
}

const IN_STRING_OR_COMMENT =
  /^(?:[^"'#<]|<[^\s>]*>|<(?![^\s>]*>)|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')*(?:#.*|"(?:\\.|[^"\\])*|'(?:\\.|[^'\\])*)$/;

/** `offer` gets the text before the word that is being typed, and the text after it. */
function completing(word: RegExp, offer: (before: string, after: string, typed: string) => Completion[]): Extension {
  const autocomplete = (context: CompletionContext): CompletionResult | null => {
    const { doc } = context.state;
    const { from, text } = context.matchBefore(word) ?? { from: context.pos, text: "" };
    const isProse = IN_STRING_OR_COMMENT.test(doc.sliceString(doc.lineAt(from).from, from));
    if (isProse || /^\d/.test(text) || (text === "" && !context.explicit)) return null;
    const options = offer(doc.sliceString(0, from), doc.sliceString(context.pos), text);
    // With nothing to add, Enter should end the line.
    return options.some(({ label }) => label === text) && !text.endsWith(":") && !context.explicit
      ? null
      : { from, options };
  };
  const data = [{ autocomplete }];
  return EditorState.languageData.of(() => data);
}

const variableOptions = (names: string[]) =>
  optionsOf(
    names.map((name) => `?${name}`),
    "variable",
    2,
  );

export function sparqlSupport(words: Vocabulary): Extension {
  const prefixes = Object.entries(words.graph.prefixes);
  const fixed = [
    ...optionsOf([...KEYWORDS, "a"], "keyword"),
    ...functionOptions,
    ...termOptions(words, ({ queried_as }) => words.inSparql(queried_as)),
    ...prefixes.map(([name, iri]) => ({ label: `${name}:`, detail: iri, boost: -2 })),
  ];
  return completing(/[?$]?[\p{L}\p{N}_:]*/u, (before, after, typed) => {
    if (/^[?$]/.test(typed)) return variableOptions(variablesIn(`${before} ${after}`));
    if (/prefix\s+$/i.test(before)) return prefixes.map(([name, iri]) => ({ label: `${name}: <${iri}>` }));
    const declared = [...before.matchAll(/prefix\s+(\S*:)/gi)].map(([, name]) => name!);
    return [...fixed, ...optionsOf(declared, "prefix", -2)];
  });
}

const WALK_KEYWORD = /^(?:where\b|as\b|order\s+by\b|(?:limit|offset)(?=\s+\d)|prefix(?=\s+\S*:))/i;

/** In a path, a name is a feature within brackets, a relation within an arrow, and otherwise a concept. */
function walkToken(stream: StringStream, state: { depth: number; isClause: boolean }): string | null {
  if (state.depth === 0 && (stream.sol() || stream.peek() === ";")) state.isClause = false;
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^(["'])(?:\\.|(?!\1).)*\1?/)) return "string";
  if (stream.match(/^[?$][\p{L}\p{N}_]+/u)) return "variableName";
  if (stream.match(new RegExp(`^${NUMBER.source}`))) return "number";
  if (stream.match(WALK_KEYWORD)) {
    state.isClause ||= stream.current().toLowerCase() !== "as";
    return "keyword";
  }
  const isInArrow = stream.string[stream.pos - 1] === "-";
  if (stream.match(/^(?:<[^-\s][^\s>]*>|[\p{L}_](?:[\p{L}\p{N}_:]|[-.](?=[\p{L}\p{N}]))*)/u))
    return state.isClause || isInArrow ? null : state.depth > 0 ? "propertyName" : "typeName";
  const mark = stream.next();
  state.depth = Math.max(0, state.depth + Number(mark === "(") - Number(mark === ")"));
  return "operator";
}

const walkLanguage = StreamLanguage.define({ startState: () => ({ depth: 0, isClause: false }), token: walkToken });

export function walkSupport(words: Vocabulary, variables: { readonly current: string[] }): Extension {
  const { concepts, relations } = words.graph;
  const names = (terms: { name: string }[]) => terms.map(({ name }) => name);
  const anywhere = [
    ...termOptions(words, ({ name }) => name),
    ...optionsOf(["where", "order by", "limit", "offset", "as"], "keyword"),
  ];
  const completion = completing(/\??[\p{L}\p{N}_:]*/u, (before, _, typed) => {
    const isClause = /\b(where|order\s+by)\b[^;\n]*$/i.test(before);
    if (typed.startsWith("?")) return isClause ? variableOptions(variables.current) : [];
    if (isClause) return [...functionOptions, ...variableOptions(variables.current)];
    if (/\sas\s+$/i.test(before)) return [];
    if (/(<-|\s-)$/.test(before)) return optionsOf(names(relations), "relation");
    const owner = /([^\s>;]+)(?:\s+as\s+\S+)?\s*\([^()]*$/.exec(before)?.[1];
    const concept = concepts.find(({ name }) => name === owner);
    return concept ? optionsOf(names(words.featuresOf(concept.iri)), "feature") : anywhere;
  });
  return [walkLanguage, completion];
}
