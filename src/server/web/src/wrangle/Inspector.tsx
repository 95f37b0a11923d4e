// The selected value or row: where it came from, and what can be said of it.
import { api, type OriginStep, useLoad } from "../api";
import { Chip, EmptyState, Loaded, type Tone } from "../ui";
import type { Changing } from "./changing";
import { percent, Value } from "./figures";
import type { Selection } from "./selection";
import { Verdicts } from "./Verdicts";

/** So that an arrow key that is held down asks for nothing. */
const MOVING_MS = 60;
const TONES: Record<OriginStep["step"], Tone> = {
  read: "plain",
  repaired: "warning",
  chosen: "success",
  "passed over": "plain",
};

function Step({ step: { step, value, record, why, confidence } }: { step: OriginStep }) {
  return (
    <li>
      <Chip tone={TONES[step]}>{step}</Chip>
      <div>
        <strong class={step === "passed over" ? "muted" : undefined}>
          <Value text={value} />
        </strong>{" "}
        {record && <code class="muted">{record}</code>}
        <p class="muted small">
          {[why, confidence !== null && `${percent(confidence)} sure`].filter(Boolean).join(" · ")}
        </p>
      </div>
    </li>
  );
}

function Steps({ title, steps }: { title: string; steps: OriginStep[] }) {
  return (
    <section>
      <h3>{title}</h3>
      <ol class="wrangle-steps">
        {steps.map((step) => (
          <Step step={step} />
        ))}
      </ol>
    </section>
  );
}

function Origin({ name, selection: { row, column } }: { name: string; selection: Selection }) {
  const load = useLoad((signal) => api.getWrangleOrigin({ name, row, column }, signal), [], { delayMs: MOVING_MS });
  return (
    <Loaded load={load}>
      {({ steps }) => {
        if (steps.length === 0) return <p class="muted">No source has a value for it.</p>;
        if (column !== undefined) return <Steps title="Where it came from" steps={steps} />;
        const columns = [...new Set(steps.map((step) => step.column))];
        return columns.map((title) => <Steps title={title} steps={steps.filter((step) => step.column === title)} />);
      }}
    </Loaded>
  );
}

interface InspectorProps {
  name: string;
  selection: Selection | undefined;
  changing: Changing;
}

export function Inspector({ name, selection, changing }: InspectorProps) {
  if (!selection) {
    return (
      <EmptyState icon="pointer" title="Choose a value">
        See where it came from, and say whether it is right. What you say of one may mend others too. For a whole row,
        choose its id.
      </EmptyState>
    );
  }
  const { row, column, value } = selection;
  return (
    <section key={JSON.stringify([row, column])} class="fill wrangle-inspector" aria-label="Selection">
      <header class="stack">
        <div>
          <p class="muted small clip">{column === undefined ? "The row" : `${column} of ${row}`}</p>
          <h2>{value || <span class="muted">No value</span>}</h2>
        </div>
        <Verdicts selection={selection} changing={changing} />
      </header>
      <div class="scroll stack">
        <Origin name={name} selection={selection} />
      </div>
    </section>
  );
}
