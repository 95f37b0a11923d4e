// Registering a release, in steps. What two steps need is loaded here.
import "./register.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api, type DraftReply, type Load, type Source, useCanEdit, useLoad } from "../../api";
import { hrefOf, navigate, useRoute } from "../../shell/route";
import { Button, EmptyState, explainReadOnly, Icon } from "../../ui";
import { Confirm, type Measured } from "./Confirm";
import { Impact } from "./Impact";
import { Location } from "./Location";
import { MappingStep } from "./MappingStep";
import { Signature } from "./Signature";
import { discardWork, goToStep, isDrafted, requestWithChoices, type Step, STEPS, useWork, type Work } from "./work";

const TYPING_MS = 200;

function Stepper({ step, furthest }: { step: Step; furthest: Step }) {
  const at = STEPS.indexOf(step);
  return (
    <ol class="stepper" aria-label="Steps">
      {STEPS.map((each, index) => (
        <li>
          <button
            type="button"
            aria-current={each === step ? "step" : undefined}
            disabled={index > STEPS.indexOf(furthest)}
            onClick={() => goToStep(each)}
          >
            <span aria-hidden="true">{index < at ? <Icon name="check" size={12} /> : index + 1}</span>
            {each.charAt(0).toUpperCase() + each.slice(1)}
          </button>
        </li>
      ))}
    </ol>
  );
}

/** The draft with the steward's choices. While it loads, its data is that of earlier ones. */
function useChosenDraft(work: Work): Load<DraftReply> {
  const request = work.text === undefined ? requestWithChoices(work) : undefined;
  const inputs = [JSON.stringify(request), work.drafted];
  const load = useLoad(request ? (signal) => api.draft(request, signal) : null, inputs, {
    keep: true,
    delayMs: TYPING_MS,
  });
  return { ...load, data: load.data ?? work.drafted };
}

function Steps({ sources }: { sources: Source[] }) {
  const work = useWork();
  const { drafted, freeze } = work;
  const asked = useRoute().parameters.register;
  const wanted = (isDrafted(work) && STEPS.find((known) => known === asked)) || "location";
  const chosen = useChosenDraft(work);
  const text = work.text ?? (chosen.isLoading || chosen.error ? undefined : chosen.data?.draft.text);
  const isMeasuring = wanted === "impact" && text !== undefined;
  const measure = (signal: AbortSignal) => api.release({ text: text!, dry_run: true, freeze }, signal);
  const trial = useLoad(isMeasuring ? measure : null, [text, freeze], { keep: true });
  // What is confirmed is what was seen, with its revision, whatever has changed since.
  const [seen, setSeen] = useState<Measured>();
  const [isOvertaken, setOvertaken] = useState(false);
  const step = wanted === "confirm" && seen?.work !== work ? "impact" : wanted;
  const title = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (step !== asked) navigate("sources", { register: step }, { replace: true });
    // The button that had the focus has gone with its step.
    if (document.activeElement === document.body) title.current?.focus();
  }, [step, asked]);

  const accept = () => {
    setSeen({ work, text: text!, reply: trial.data! });
    setOvertaken(false);
    goToStep("confirm");
  };
  const measureAgain = () => {
    setSeen(undefined);
    setOvertaken(true);
  };
  const discard = () => {
    discardWork();
    navigate("sources", { source: sources.find(({ name }) => name === work.origin.source)?.name });
  };
  return (
    <div class="fill register">
      <header class="bar">
        <h2 ref={title} class="clip" tabIndex={-1}>
          {drafted && step !== "location"
            ? `Release ${drafted.draft.version} of ${drafted.draft.source}`
            : "Register a release"}
        </h2>
        <Stepper step={step} furthest={!isDrafted(work) ? "location" : step === "confirm" ? step : "impact"} />
        <div class="row">
          <Button look="quiet" icon="trash" onClick={discard}>
            Discard
          </Button>
          <Button look="quiet" icon="close" label="Close, and keep the draft" onClick={() => navigate("sources")} />
        </div>
      </header>
      {step === "location" && <Location sources={sources} />}
      {step === "signature" && <Signature drafted={drafted!} />}
      {step === "mapping" && <MappingStep sources={sources} proposed={drafted!.draft} chosen={chosen} />}
      {step === "impact" && (
        <Impact chosen={chosen} text={text} trial={trial} isOvertaken={isOvertaken} onAccept={accept} />
      )}
      {step === "confirm" && <Confirm measured={seen!} onOvertaken={measureAgain} />}
    </div>
  );
}

export function Register({ sources }: { sources: Source[] }) {
  const { drafted } = useWork();
  if (useCanEdit()) return <Steps sources={sources} />;
  const actions = (
    <>
      <Button onClick={explainReadOnly}>How to allow changes</Button>
      <a href={hrefOf("sources")}>Browse the sources</a>
    </>
  );
  return (
    <EmptyState icon="lock" title="A release can't be registered here" actions={actions}>
      That changes the workspace's files, and this page is read-only. {drafted && "Your draft is kept."}
    </EmptyState>
  );
}
