import type { ComponentChildren } from "preact";
import { useShortcuts } from "../../shell/shortcuts";
import { Button } from "../../ui";
import { goToStep, type Step, STEPS } from "./work";

interface FrameProps {
  step: Step;
  /** What the main button says and does. */
  next: { title: string; run: () => void; isBusy?: boolean; isDisabled?: boolean };
  /** Beside the buttons. */
  note?: ComponentChildren;
  children: ComponentChildren;
}

/** A step's content, above the buttons that go back and on. */
export function Frame({ step, next, note, children }: FrameProps) {
  const before = STEPS[STEPS.indexOf(step) - 1];
  const isReady = !next.isDisabled && !next.isBusy;
  useShortcuts("This step", [isReady && { keys: "Mod+Enter", does: next.title, run: next.run, isOnce: true }]);
  return (
    <>
      {children}
      <footer class="step-foot row">
        {before && (
          <Button icon="left" onClick={() => goToStep(before)}>
            Back
          </Button>
        )}
        <div class="grow muted" role="status">
          {note}
        </div>
        <Button look="primary" keys="Mod+Enter" isBusy={next.isBusy} disabled={next.isDisabled} onClick={next.run}>
          {next.title}
        </Button>
      </footer>
    </>
  );
}
