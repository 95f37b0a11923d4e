// A bar, line or scatter chart of an answer's first rows.
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { api, type Page, type PageRequest, type Term, useLoad } from "../api";
import { count, figure } from "../lib/text";
import { EmptyState, Loaded, Select } from "../ui";
import { adjust, useAddress } from "./address";
import {
  CHART_KINDS,
  type Mark,
  marksOf,
  numberAxis,
  type Plan,
  planOf,
  positionOf,
  ROW_COUNT,
  type Series,
  seriesOf,
  timeAxis,
} from "./plot";
import { shortIri } from "./Rows";

const MOST_ROWS = 5000;
const MOST_BARS = 100;
const BAR_HEIGHT = 22;
const LETTER_WIDTH = 7;

interface FigureProps {
  plan: Plan;
  marks: Mark[];
  width: number;
  height: number;
  labelOf: (term: Term) => string;
}

const titleOf = ({ x, y }: Plan) => `${y?.name ?? ROW_COUNT} by ${x.name}`;
const cut = (text: string) => ([...text].length > 26 ? `${[...text].slice(0, 25).join("")}…` : text);
const widthOf = (labels: string[]) => Math.max(...labels.map(({ length }) => length)) * LETTER_WIDTH + 16;

function Bars({ plan, marks, width, labelOf }: FigureProps) {
  const left = widthOf(marks.map(({ x }) => cut(labelOf(x))));
  const room = Math.max(40, width - left - widthOf(marks.map(({ value }) => cut(value))));
  const values = [0, ...marks.map(({ y }) => y)];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const at = (value: number) => left + (room * (value - least)) / (most - least || 1);
  return (
    <svg role="img" aria-label={`A bar chart of ${titleOf(plan)}`} width={width} height={marks.length * BAR_HEIGHT}>
      {marks.map(({ x, y, value }, index) => (
        <g transform={`translate(0 ${(index + 0.5) * BAR_HEIGHT})`}>
          <title>{`${x.value}: ${value}`}</title>
          <text class="name" x={left - 8} text-anchor="end">
            {cut(labelOf(x))}
          </text>
          <rect class="mark" x={at(Math.min(0, y))} y={-8} width={Math.abs(at(y) - at(0))} height={16} rx={2} />
          <text x={at(Math.max(0, y)) + 6}>{cut(value)}</text>
        </g>
      ))}
      <line x1={at(0)} x2={at(0)} y2="100%" />
    </svg>
  );
}

function Points({ plan, marks, width, height }: FigureProps) {
  const points = marks.map((mark) => ({ ...mark, at: positionOf(mark.x) })).sort((a, b) => a.at - b.at);
  const across = (plan.x.scale === "time" ? timeAxis : numberAxis)(points.map(({ at }) => at));
  const up = numberAxis(points.map(({ y }) => y));
  const left = widthOf(up.ticks.map(({ label }) => label)) + 8;
  const [right, top, bottom] = [width - 40, 10, Math.max(80, height - 28)];
  const xOf = (value: number) => left + across.share(value) * (right - left);
  const yOf = (value: number) => bottom - up.share(value) * (bottom - top);
  const radius = plan.kind === "line" && points.length > 60 ? 1.5 : points.length > 500 ? 2 : 3.5;
  return (
    <svg role="img" aria-label={`A ${plan.kind} chart of ${titleOf(plan)}`} width={width} height={bottom + 24}>
      {up.ticks.map(({ value, label }) => (
        <g transform={`translate(0 ${yOf(value)})`}>
          <line x1={left} x2={right} />
          <text x={left - 8} text-anchor="end">
            {label}
          </text>
        </g>
      ))}
      {across.ticks.map(({ value, label }) => (
        <g transform={`translate(${xOf(value)} ${bottom})`}>
          <line y2={5} />
          <text y={15} text-anchor="middle">
            {label}
          </text>
        </g>
      ))}
      {plan.kind === "line" && <polyline points={points.map(({ at, y }) => `${xOf(at)},${yOf(y)}`).join(" ")} />}
      {points.map(({ x, y, at, value }) => (
        <circle class="mark" cx={xOf(at)} cy={yOf(y)} r={radius}>
          <title>{`${x.value}: ${value}`}</title>
        </circle>
      ))}
    </svg>
  );
}

function Figure(props: Omit<FigureProps, "width" | "height">) {
  const frame = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<{ width: number; height: number }>();
  useLayoutEffect(() => {
    const element = frame.current!;
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const Shape = props.plan.kind === "bar" ? Bars : Points;
  return (
    <div ref={frame} class="query-figure scroll" tabIndex={0}>
      {size && props.marks.length > 0 && <Shape {...props} {...size} />}
    </div>
  );
}

function Controls({ series, plan }: { series: Series[]; plan: Plan }) {
  const measures = series.filter((other) => other.scale === "number" && other !== plan.x).map(({ name }) => name);
  const kinds = plan.x.scale === "text" ? ["bar"] : CHART_KINDS;
  return (
    <>
      <Select aria-label="Kind of chart" options={kinds} value={plan.kind} onChange={(chart) => adjust({ chart })} />
      of
      <Select
        aria-label="Measure"
        options={[...measures, ROW_COUNT]}
        value={plan.y?.name ?? ROW_COUNT}
        onChange={(y) => adjust({ y })}
      />
      by
      <Select
        aria-label="By"
        options={series.map(({ name }) => name)}
        value={plan.x.name}
        onChange={(x) => adjust({ x })}
      />
    </>
  );
}

interface ChartProps {
  request: PageRequest;
  total: number | undefined;
  prefixes: Record<string, string>;
}

function Plot({ page, total, prefixes }: Omit<ChartProps, "request"> & { page: Page }) {
  const series = useMemo(() => seriesOf(page), [page]);
  const plan = planOf(series, useAddress());
  if (!plan || page.rows.length === 0) return <EmptyState icon="chart" title="There are no rows to chart" />;
  const { marks, omitted } = marksOf(plan);
  const shown = plan.kind === "bar" ? marks.slice(0, MOST_BARS) : marks;
  const caveats = [
    page.more && `Only the first ${count(MOST_ROWS, "row")}${total ? ` of ${figure(total)}` : ""} are used.`,
    shown.length < marks.length && `Only the first ${MOST_BARS} of ${count(marks.length, "bar")} are shown.`,
    plan.kind === "bar" &&
      new Set(shown.map(({ x }) => x.value)).size < shown.length &&
      `Rows with the same ${plan.x.name} are not added up.`,
    omitted > 0 && `${count(omitted, "row lacks", "rows lack")} a value to draw.`,
  ];
  const labelOf = ({ type, value }: Term) => (type === "uri" ? shortIri(value, prefixes) : value);
  return (
    <>
      <div class="query-controls row wrap muted">
        <Controls series={series} plan={plan} />
        <span class="query-caveat small" role="status">
          {caveats.filter(Boolean).join(" ")}
        </span>
      </div>
      <Figure plan={plan} marks={shown} labelOf={labelOf} />
    </>
  );
}

export function Chart({ request, ...rest }: ChartProps) {
  const load = useLoad((signal) => api.query({ ...request, limit: MOST_ROWS }, signal), Object.values(request));
  return <Loaded load={load}>{(page) => <Plot page={page} {...rest} />}</Loaded>;
}
