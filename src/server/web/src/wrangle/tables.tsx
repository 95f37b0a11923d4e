// The columns of the tables below the result.
import type {
  CandidateMapping,
  Criterion,
  FieldMatch,
  Metric,
  RepairRule,
  TraceStep,
  Transducer,
  ValueChange,
} from "../api";
import { figure } from "../lib/text";
import { Chip, type Column } from "../ui";
import { capitalized, CRITERIA, Movement, percent, Share, Value } from "./figures";

function text<Name extends string>(name: Name, title = capitalized(name)): Column<Record<Name, string | null>> {
  return { title, cell: (row) => row[name], sortKey: (row) => row[name] ?? "" };
}

function share<Name extends string>(name: Name): Column<Record<Name, number | null>> {
  return { title: capitalized(name), cell: (row) => <Share share={row[name]} />, sortKey: (row) => row[name] ?? -1 };
}

function measure(criterion: Criterion, before: Metric[]): Column<Metric> {
  const earlier = ({ of, column }: Metric) => before.find((other) => other.of === of && other.column === column);
  const cell = (metric: Metric) => (
    <span class="row">
      <Share share={metric[criterion]} />
      <Movement from={earlier(metric)?.[criterion]} to={metric[criterion]} />
    </span>
  );
  return { ...share(criterion), cell };
}

export const metricColumns = (before: Metric[]): Column<Metric>[] => [
  { ...text("of"), cell: ({ of }) => <Chip tone={of === "result" ? "accent" : "source"}>{of}</Chip> },
  { ...text("column"), cell: ({ column }) => column ?? <strong>all columns</strong> },
  ...CRITERIA.map((criterion) => measure(criterion, before)),
];

export const MAPPINGS: Column<CandidateMapping>[] = [
  {
    ...text("mapping"),
    cell: ({ mapping, selected }) => (
      <>
        {mapping} {selected === "yes" && <Chip tone="success">selected</Chip>}
      </>
    ),
  },
  share("score"),
  { title: "Rows", isNumeric: true, cell: ({ rows }) => figure(rows), sortKey: ({ rows }) => rows },
  ...CRITERIA.map<Column<CandidateMapping>>((criterion) => ({
    ...share(criterion),
    isNumeric: true,
    cell: (mapping) => percent(mapping[criterion]),
  })),
];

export const MATCHES: Column<FieldMatch>[] = [
  text("table"),
  text("field"),
  text("column"),
  share("score"),
  text("evidence"),
];

export const RULES: Column<RepairRule>[] = [text("table"), text("rule"), share("confidence")];

export const TRANSDUCERS: Column<Transducer>[] = [
  text("transducer"),
  text("kind"),
  {
    title: "State",
    cell: ({ ready }) => (ready === "yes" ? <Chip tone="success">ready</Chip> : <Chip>lacks input</Chip>),
  },
  text("reads"),
  text("writes"),
];

const withDetail = (main: string | null, detail: string | null) => (
  <>
    {main}
    <p class="muted small">{detail}</p>
  </>
);

export const TRACE: Column<TraceStep>[] = [
  { title: "Run", isNumeric: true, cell: ({ run }) => run },
  { title: "Step", isNumeric: true, cell: ({ step }) => step },
  { title: "Transducer", cell: ({ transducer }) => <Chip>{transducer}</Chip> },
  { title: "Why, and on what", cell: ({ why, on }) => withDetail(why, on) },
  { title: "Result, and metrics", cell: ({ result, metrics }) => withDetail(result, metrics) },
];

export const CHANGES: Column<ValueChange>[] = [
  text("row"),
  text("column"),
  { ...text("before"), cell: ({ before }) => <Value text={before} /> },
  { ...text("after"), cell: ({ after }) => <Value text={after} /> },
];
