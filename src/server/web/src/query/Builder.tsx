// The walk's parts as chips: what a drawing can't say of them is said here.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { WalkColumn, WalkEdge } from "../api";
import { useShortcuts } from "../shell/shortcuts";
import { Button, Chip, Combobox } from "../ui";
import { variablesIn } from "./clauses";
import { describeEdge } from "./drawing";
import {
  changeColumn,
  closingEdge,
  type Edit,
  moveColumn,
  ofNodes,
  replaceClause,
  separate,
  setOptional,
  withColumn,
  withoutColumn,
  withoutEdge,
} from "./edits";
import { FilterDialog, offersOf } from "./FilterDialog";
import { describeFilter, type Filter, filterOf } from "./filters";
import { Menu } from "./Menu";
import { columnOf, isInCycle, type Sketch } from "./sketch";
import type { Vocabulary } from "./vocabulary";

interface Props {
  sketch: Sketch;
  words: Vocabulary;
  change: (edit: Edit) => void;
}

function Line({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="query-line" role="group" aria-label={title}>
      <h3>{title}</h3>
      <div class="row wrap">{children}</div>
    </div>
  );
}

const orderBy =
  (name: string, key: string): Edit =>
  (sketch) => {
    const old = sketch.order_by.find((other) => variablesIn(other).join() === name);
    return replaceClause(sketch, "order_by", old, key);
  };

const NEEDS = [
  { label: "Required", detail: "no value, no row", is_optional: false, is_gathered: false },
  { label: "Optional", detail: "may be empty", is_optional: true, is_gathered: false },
  { label: "Gathered", detail: "all values in one cell", is_optional: false, is_gathered: true },
];

function ColumnChip({ sketch, change, column, onFilter }: Props & { column: WalkColumn; onFilter: () => void }) {
  const { name } = column;
  const index = sketch.columns.indexOf(column);
  const [left, right] = [sketch.columns[index - 1], sketch.columns[index + 1]];
  const need = NEEDS[column.is_gathered ? 2 : column.is_optional ? 1 : 0]!;
  const move = (moved: string, target: string) => change((now) => moveColumn(now, moved, target));
  const drop = (event: DragEvent) => {
    event.preventDefault();
    const from = sketch.columns.find((other) => other.name === event.dataTransfer?.getData("text/plain"));
    if (from) move(from.name, name);
  };
  const needs = NEEDS.map(({ label, detail, ...flags }) => {
    return {
      label,
      detail,
      isChecked: label === need.label,
      run: () => change((now) => changeColumn(now, name, flags)),
    };
  });
  return (
    <span
      draggable
      data-tone="feature"
      onDragStart={(event) => event.dataTransfer?.setData("text/plain", name)}
      onDragOver={(event) => event.preventDefault()}
      onDrop={drop}
    >
      <Menu
        class="chip"
        items={[
          needs,
          [
            { label: "Filter…", icon: "filter", run: onFilter },
            left !== undefined && { label: "Move left", icon: "left", run: () => move(name, left.name) },
            right !== undefined && { label: "Move right", icon: "right", run: () => move(name, right.name) },
            { label: "Remove", icon: "close", run: () => change((now) => withoutColumn(now, name)) },
          ],
        ]}
      >
        {name} {need !== NEEDS[0] && <i>{need.label.toLowerCase()}</i>}
      </Menu>
    </span>
  );
}

function Columns({ onFilter, ...props }: Props & { onFilter: (column: WalkColumn) => void }) {
  const { sketch, words, change } = props;
  const offers = offersOf(sketch, words).filter(({ node, feature }) => !columnOf(sketch, node, feature));
  const add = (chosen: string) => {
    const offer = offers.find(({ value }) => value === chosen);
    if (offer) change(ofNodes([offer.node], (now) => withColumn(now, offer.node, offer.feature)[0]));
  };
  return (
    <Line title="Columns">
      {sketch.columns.map((column) => (
        <ColumnChip key={column.name} {...props} column={column} onFilter={() => onFilter(column)} />
      ))}
      {offers.length > 0 && (
        <Combobox
          aria-label="Add a column"
          placeholder="+ Column"
          options={offers.map(({ value, name, node }) => ({ value, label: name, detail: node, tone: "feature" }))}
          value=""
          onType={() => {}}
          onChange={add}
        />
      )}
      {sketch.columns.length === 0 && <span class="muted small">With none, the rows name the instances.</span>}
    </Line>
  );
}

function RelationChip({ sketch, words, change, edge }: Props & { edge: WalkEdge }) {
  const need = (label: string, detail: string, isOptional: boolean) => {
    const run = () => change((now) => setOptional(now, edge, isOptional));
    return { label, detail, isChecked: edge.is_optional === isOptional, run };
  };
  const items = isInCycle(sketch, edge)
    ? [{ label: `Lead it to another ${edge.to}`, run: () => change(separate(edge)) }]
    : [need("Required", "no match, no row", false), need("Optional", "with all that lies beyond it", true)];
  return (
    <span data-tone="concept">
      <Menu
        class="chip"
        items={[items, [{ label: "Remove", icon: "close", run: () => change((now) => withoutEdge(now, edge)) }]]}
      >
        {describeEdge(edge, words)} {edge.is_optional && <i>optional</i>}
      </Menu>
    </span>
  );
}

function Relations(props: Props) {
  const { sketch, words, change } = props;
  const closing = closingEdge(sketch);
  if (sketch.edges.length === 0) return null;
  return (
    <Line title="Relations">
      {sketch.edges.map((edge) => (
        <RelationChip key={describeEdge(edge, words)} {...props} edge={edge} />
      ))}
      {closing && (
        <p class="muted small">
          A cycle: both ways must reach the same {closing.to}.{" "}
          <button type="button" class="query-link" onClick={() => change(separate(closing))}>
            Let them differ
          </button>
        </p>
      )}
    </Line>
  );
}

/** A condition that the dialog could not have written is shown as it is. */
function Filters({ sketch, words, change, onOpen }: Props & { onOpen: (start?: Filter, condition?: string) => void }) {
  const chip = (condition: string) => {
    const filter = filterOf(condition, sketch, words);
    const label = filter ? describeFilter(filter, words) : condition;
    const run = () => change((now) => replaceClause(now, "where", condition));
    return (
      <Chip
        title={condition}
        onClick={filter && (() => onOpen(filter, condition))}
        remove={{ label: `Remove ${label}`, run }}
      >
        {filter ? label : <code>{label}</code>}
      </Chip>
    );
  };
  return (
    <Line title="Filters">
      {sketch.where.map(chip)}
      <Button look="quiet" keys="f" label="Add a filter" onClick={() => onOpen()}>
        + Filter
      </Button>
    </Line>
  );
}

function OrderChip({ change, clause }: Pick<Props, "change"> & { clause: string }) {
  const [name = ""] = variablesIn(clause);
  const [up, down] = [`?${name}`, `desc(?${name})`];
  const isPlain = clause === up || clause === down;
  const run = () => change((now) => replaceClause(now, "order_by", clause));
  const reverse = () => change((now) => replaceClause(now, "order_by", clause, clause === up ? down : up));
  return (
    <Chip onClick={isPlain ? reverse : undefined} remove={{ label: `Do not order by ${clause}`, run }}>
      {isPlain ? `${name} ${clause === up ? "ascending" : "descending"}` : <code>{clause}</code>}
    </Chip>
  );
}

function Limit({ limit, change }: Pick<Props, "change"> & { limit: number | null }) {
  const [typed, setTyped] = useState<string>();
  useLayoutEffect(() => setTyped(undefined), [limit]);
  const apply = (input: HTMLInputElement) => {
    const wanted = input.value === "" ? null : Number(input.value);
    if (input.reportValidity()) change((now) => ({ ...now, limit: wanted }));
  };
  return (
    <label class="query-limit row muted">
      Limit
      <input
        class="input"
        inputMode="numeric"
        pattern="\d{1,15}"
        title="A number of rows"
        placeholder="none"
        value={typed ?? limit ?? ""}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => apply(event.currentTarget)}
      />
    </label>
  );
}

function Order({ sketch, change }: Props) {
  const names = (sketch.columns.length > 0 ? sketch.columns : sketch.nodes).map(({ name }) => name);
  const items = names.map((name) => [
    { label: name, detail: "ascending", icon: "up" as const, run: () => change(orderBy(name, `?${name}`)) },
    { label: name, detail: "descending", icon: "down" as const, run: () => change(orderBy(name, `desc(?${name})`)) },
  ]);
  return (
    <Line title="Order">
      {sketch.order_by.map((clause) => (
        <OrderChip change={change} clause={clause} />
      ))}
      <Menu class="button quiet" label="Order by a column" items={items}>
        + Order
      </Menu>
      <Limit limit={sketch.limit} change={change} />
      {sketch.offset !== null && (
        <Chip remove={{ label: "Skip no rows", run: () => change((now) => ({ ...now, offset: null })) }}>
          after the first {sketch.offset}
        </Chip>
      )}
    </Line>
  );
}

export function Builder(props: Props) {
  const { sketch, words } = props;
  const [filtering, setFiltering] = useState<{ start: Partial<Filter>; replaced?: string }>();
  const open = (start: Partial<Filter> = {}, replaced?: string) => setFiltering({ start, replaced });
  const canFilter = offersOf(sketch, words).length > 0;
  useShortcuts("In a walk", [canFilter && { keys: "f", does: "Add a filter", run: () => open() }]);
  return (
    <section class="query-builder scroll" aria-label="The walk's parts">
      <Columns {...props} onFilter={(column) => open({ column })} />
      {(canFilter || sketch.where.length > 0) && <Filters {...props} onOpen={open} />}
      <Order {...props} />
      <Relations {...props} />
      {filtering && <FilterDialog {...props} {...filtering} onClose={() => setFiltering(undefined)} />}
    </section>
  );
}
