import { type Link, type LinkState, useCanEdit } from "../api";
import { useStore } from "../lib/store";
import { useShortcuts } from "../shell/shortcuts";
import { Button, EditButton, explainReadOnly, Keys } from "../ui";
import { decisions, isUnsaved } from "./decisions";

interface ControlsProps {
  link: Link | undefined;
  onDecide: (verdict: LinkState) => void;
  onStep: (by: 1 | -1) => void;
  /** Undefined if there is nothing to undo. */
  onUndo: (() => void) | undefined;
}

function Saving() {
  const made = useStore(decisions);
  const text = made.some(isUnsaved) ? "Saving…" : made.length > 0 && "Saved in links/";
  return (
    <span class="grow muted small" role="status">
      {useCanEdit() ? text : "Read-only"}
    </span>
  );
}

/** The buttons and their keys, which are those of `lavish links accept`. */
export function Controls({ link, onDecide, onStep, onUndo }: ControlsProps) {
  const canEdit = useCanEdit();
  const deciding = (verdict: LinkState) => (canEdit ? () => onDecide(verdict) : explainReadOnly);
  useShortcuts("Reviewing links", [
    { keys: ["y", "a"], does: "Accept the link", run: deciding("accepted"), isOnce: true },
    { keys: ["n", "r"], does: "Reject the link", run: deciding("rejected"), isOnce: true },
    { keys: "p", does: "Make it a proposal again", run: deciding("proposed"), isOnce: true },
    { keys: ["u", "Mod+z"], does: "Undo the last decision", run: onUndo },
    { keys: ["ArrowDown", "j", "s"], does: "Skip to the next link", run: () => onStep(1) },
    { keys: ["ArrowUp", "k", "b"], does: "Go back to the one before", run: () => onStep(-1) },
  ]);
  return (
    <footer class="bar link-controls">
      <EditButton data-tone="success" icon="check" disabled={!link} onClick={deciding("accepted")}>
        Accept <Keys keys="y" />
      </EditButton>
      <EditButton data-tone="danger" icon="close" disabled={!link} onClick={deciding("rejected")}>
        Reject <Keys keys="n" />
      </EditButton>
      {link && link.state !== "proposed" && (
        <EditButton onClick={deciding("proposed")}>
          Take back <Keys keys="p" />
        </EditButton>
      )}
      <Saving />
      <Button look="quiet" disabled={!onUndo} onClick={onUndo}>
        Undo <Keys keys="u" />
      </Button>
      <Button look="quiet" onClick={() => onStep(-1)}>
        Back <Keys keys="ArrowUp" />
      </Button>
      <Button look="quiet" onClick={() => onStep(1)}>
        Skip <Keys keys="ArrowDown" />
      </Button>
    </footer>
  );
}
