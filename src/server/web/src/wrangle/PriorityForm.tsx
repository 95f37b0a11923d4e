import { useState } from "preact/hooks";
import type { Criterion } from "../api";
import { Button, Select } from "../ui";
import { CRITERIA } from "./figures";

const STRENGTHS = ["moderately", "strongly", "very strongly", "extremely"];
const COMPARISONS = ["is as important as", ...STRENGTHS.map((strength) => `is ${strength} more important than`)];

/** With "" for all columns. */
interface Concern {
  criterion: Criterion;
  column: string;
}

export const phraseOf = ({ criterion, column }: { criterion: Criterion; column: string | null }): string =>
  column ? `${criterion} of ${column}` : criterion;

interface ConcernProps {
  label: string;
  columns: string[];
  value: Concern;
  onChange: (concern: Concern) => void;
}

function ConcernFields({ label, columns, value, onChange }: ConcernProps) {
  const options = [
    { value: "", label: "of all columns" },
    ...columns.map((value) => ({ value, label: `of ${value}` })),
  ];
  return (
    <div class="row">
      <Select
        aria-label={`${label} criterion`}
        options={CRITERIA}
        value={value.criterion}
        onChange={(criterion) => onChange({ criterion, column: criterion === "relevance" ? "" : value.column })}
      />
      {value.criterion !== "relevance" && (
        <Select
          aria-label={`${label} column`}
          options={options}
          value={value.column}
          onChange={(column) => onChange({ ...value, column })}
        />
      )}
    </div>
  );
}

interface PriorityFormProps {
  columns: string[];
  isBusy: boolean;
  onAdd: (statement: string) => void;
  onClose: () => void;
}

/** Its fields read as the statement that it makes. */
export function PriorityForm({ columns, isBusy, onAdd, onClose }: PriorityFormProps) {
  const [first, setFirst] = useState<Concern>({ criterion: "completeness", column: "" });
  const [second, setSecond] = useState<Concern>({ criterion: "accuracy", column: "" });
  const [comparison, setComparison] = useState("is strongly more important than");
  const add = (event: Event) => {
    event.preventDefault();
    onAdd(`${phraseOf(first)} ${comparison} ${phraseOf(second)}`);
  };
  return (
    <form class="card stack wrangle-priority" aria-label="New priority" onSubmit={add}>
      <ConcernFields label="First" columns={columns} value={first} onChange={setFirst} />
      <Select aria-label="Comparison" options={COMPARISONS} value={comparison} onChange={setComparison} />
      <ConcernFields label="Second" columns={columns} value={second} onChange={setSecond} />
      <div class="row">
        <Button type="submit" look="primary" isBusy={isBusy} disabled={phraseOf(first) === phraseOf(second)}>
          Add
        </Button>
        <Button look="quiet" onClick={onClose}>
          Cancel
        </Button>
      </div>
    </form>
  );
}
