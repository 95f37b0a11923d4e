// The fourth step: what the release would do, from a dry run.
import { type DraftReply, type Load, type Notice, notice, type ReleaseReply, type Stake } from "../../api";
import { count, figure } from "../../lib/text";
import { Button, Checkbox, Editor, ErrorState, Icon, Notices } from "../../ui";
import { Waiting } from "../Waiting";
import { Frame } from "./Frame";
import { headlineOf, Report, WrappersRead } from "./Report";
import { changeWork, goToStep, useWork } from "./work";

interface ImpactProps {
  chosen: Load<DraftReply>;
  text: string | undefined;
  trial: Load<ReleaseReply>;
  /** The workspace changed between the dry run and the confirmation. */
  isOvertaken: boolean;
  onAccept: () => void;
}

const OVERTAKEN = notice(
  "The workspace changed after the impact was measured, so nothing was written.",
  "This is the impact as it is now. Your draft is as you left it.",
);

export function stakeText({ wrapper, rows, lost, freezes, unreadable }: Stake): string {
  if (freezes) return `${wrapper} is frozen, with its ${count(rows, "last good row")}.`;
  if (unreadable) return `${wrapper} can't be read any more. Queries that need it fail until it is frozen.`;
  const which = `${lost === rows ? "all" : figure(lost)} of its ${count(rows, "last good row")}`;
  return `${wrapper} has values that nothing else gives, in ${which}. Those would leave the answers.`;
}

function AtStake({ stakes }: { stakes: Stake[] }) {
  const { freeze } = useWork();
  if (stakes.length === 0 && !freeze) return null;
  return (
    <section class="at-stake" data-tone={freeze ? "success" : "warning"} aria-label="Rows at stake">
      {stakes.map((stake) => (
        <p>{stakeText(stake)}</p>
      ))}
      <Checkbox value={freeze} onChange={(isOn) => changeWork({ freeze: isOn })}>
        <strong>Freeze the older wrappers, to keep their rows</strong>
      </Checkbox>
    </section>
  );
}

/** The reply has the report's warnings too, with their hints. */
function warningsOf({ report, warnings }: ReleaseReply): Notice[] {
  const told = warnings.filter(({ kind }) => kind !== "note");
  const others = report.warnings.filter((text) => told.every(({ message }) => message !== text));
  return [...told, ...others.map((text) => notice(text))];
}

function Outcome({ reply, isOvertaken }: { reply: ReleaseReply; isOvertaken: boolean }) {
  const { report, refusals } = reply;
  const isRefused = refusals.length > 0;
  return (
    <div class="sheet stack">
      {isOvertaken && <Notices warnings={[OVERTAKEN]} />}
      <h2 class="verdict row" data-tone={isRefused ? "danger" : "success"}>
        <Icon name={isRefused ? "warning" : "check"} size={20} />
        {headlineOf(report)}
      </h2>
      <WrappersRead report={report} />
      <Notices errors={refusals} warnings={warningsOf(reply)} />
      <AtStake stakes={report.at_stake} />
      <Report report={report} />
    </div>
  );
}

function Faults({ errors, text, onRetry }: { errors: Notice[]; text: string; onRetry: () => void }) {
  return (
    <div class="sheet stack">
      <h2 class="verdict row" data-tone="danger">
        <Icon name="warning" size={20} />
        It can't be released as it is
      </h2>
      <Notices errors={errors} />
      <div class="row">
        <Button icon="edit" onClick={() => goToStep("mapping")}>
          Mend the mapping
        </Button>
        <Button icon="refresh" onClick={onRetry}>
          Try again
        </Button>
      </div>
      <div class="card">
        <Editor label="The draft as TriG" language="turtle" hasLineNumbers value={text} errors={errors} />
      </div>
    </div>
  );
}

export function Impact({ chosen, text, trial, isOvertaken, onAccept }: ImpactProps) {
  const { data, error } = trial;
  const isReady = data !== undefined && !trial.isLoading;
  const next = { title: "Continue", run: onAccept, isDisabled: !isReady || data.report.status === "unchanged" };
  const note = data && trial.isLoading ? "Measuring again…" : "This is a dry run. Nothing is written yet.";
  return (
    <Frame step="impact" next={next} note={note}>
      {chosen.error ? (
        <ErrorState error={chosen.error} onRetry={chosen.reload} />
      ) : error ? (
        <div class="scroll">
          <Faults errors={error.errors} text={text ?? ""} onRetry={trial.reload} />
        </div>
      ) : data ? (
        <div class="scroll" aria-busy={trial.isLoading}>
          <Outcome reply={data} isOvertaken={isOvertaken} />
        </div>
      ) : (
        <Waiting>Reading the data, and running the saved queries…</Waiting>
      )}
    </Frame>
  );
}
