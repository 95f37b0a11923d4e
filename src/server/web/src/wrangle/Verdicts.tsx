import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type FeedbackRequest, useCanEdit } from "../api";
import { useShortcuts } from "../shell/shortcuts";
import { Button, EditButton, explainReadOnly, Keys, TextInput } from "../ui";
import type { Changing } from "./changing";
import { focusSelection, type Selection } from "./selection";

interface CorrectionProps {
  value: string;
  isBusy: boolean;
  onSave: (value: string, was: string) => void;
  onClose: () => void;
}

function Correction({ value, isBusy, onSave, onClose }: CorrectionProps) {
  const form = useRef<HTMLFormElement>(null);
  const [was] = useState(value);
  const [text, setText] = useState(value);
  useLayoutEffect(() => form.current!.querySelector("input")!.select(), []);
  const save = (event: Event) => {
    event.preventDefault();
    onSave(text, was);
  };
  return (
    <form ref={form} class="row" onSubmit={save} onKeyDown={({ key }) => key === "Escape" && onClose()}>
      <TextInput class="input grow" aria-label="The right value" placeholder="None" value={text} onChange={setText} />
      <Button type="submit" look="primary" isBusy={isBusy}>
        Save
      </Button>
      <Button look="quiet" icon="close" label="Cancel" keys="Escape" onClick={onClose} />
    </form>
  );
}

/** What can be said of the selection, by buttons and keys. */
export function Verdicts({ selection, changing }: { selection: Selection; changing: Changing }) {
  const { row, column, value } = selection;
  const [isCorrecting, setCorrecting] = useState(false);
  const canEdit = useCanEdit();
  const isValue = column !== undefined;
  const was = isValue ? (value ?? "") : undefined;
  const guarded = (act: () => unknown) => (canEdit ? () => void act() : explainReadOnly);
  const judging = (verdict: FeedbackRequest["verdict"]) => guarded(() => changing.judge({ verdict, row, column, was }));
  const correct = guarded(() => setCorrecting(true));
  useShortcuts("Giving feedback", [
    { keys: "y", does: "It is right", run: judging("right"), isOnce: true },
    { keys: "n", does: "It is wrong", run: judging("wrong"), isOnce: true },
    isValue && { keys: ["c", "Enter"], does: "Correct the value", run: correct },
    !isValue && { keys: "s", does: "Split the row into its records", run: judging("split"), isOnce: true },
  ]);

  const close = () => {
    setCorrecting(false);
    focusSelection();
  };
  const save = (value: string, was: string) => {
    close();
    void changing.judge({ verdict: "corrected", row, column, value, was });
  };
  if (isCorrecting) return <Correction value={value ?? ""} isBusy={changing.isBusy} onSave={save} onClose={close} />;
  return (
    <div class="row wrap wrangle-verdicts">
      <EditButton data-tone="success" icon="check" onClick={judging("right")}>
        Right <Keys keys="y" />
      </EditButton>
      <EditButton data-tone="danger" icon="close" onClick={judging("wrong")}>
        Wrong <Keys keys="n" />
      </EditButton>
      {isValue ? (
        <EditButton icon="edit" onClick={correct}>
          Correct <Keys keys="c" />
        </EditButton>
      ) : (
        <EditButton icon="split" title="Its records are different things" onClick={judging("split")}>
          Split <Keys keys="s" />
        </EditButton>
      )}
    </div>
  );
}
