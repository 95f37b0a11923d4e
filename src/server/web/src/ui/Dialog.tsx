import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";

interface DialogProps {
  title: string;
  onClose: () => void;
  /** For Enter, and a button of type "submit". */
  onSubmit?: () => void;
  /** The buttons at its foot. */
  actions?: ComponentChildren;
  isWide?: boolean;
  children: ComponentChildren;
}

/** Modal for as long as it is rendered. The focus starts on `autofocus` or the first control, and then goes back. */
export function Dialog({ title, onClose, onSubmit, actions, isWide, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = ref.current!;
    dialog.showModal();
    return () => dialog.close();
  }, []);
  const instead = (act?: () => void) => (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
    act?.();
  };
  return (
    <dialog ref={ref} class={isWide ? "wide" : undefined} aria-labelledby={id} onCancel={instead(onClose)}>
      <form onSubmit={instead(onSubmit)}>
        <h2 id={id}>{title}</h2>
        <div class="dialog-body stack">{children}</div>
        {actions && <footer class="row">{actions}</footer>}
        <Button class="dialog-close" icon="close" look="quiet" label="Close" onClick={onClose} />
      </form>
    </dialog>
  );
}
