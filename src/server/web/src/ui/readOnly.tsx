import { useCanEdit, useStatus } from "../api";
import { Store, useStore } from "../lib/store";
import { Button, type ButtonProps } from "./Button";
import { Dialog } from "./Dialog";

const isExplaining = new Store(false);

export const explainReadOnly = (): void => isExplaining.set(true);

/** A button that changes the workspace. Where that is not allowed, it says why instead. */
export function EditButton(props: ButtonProps) {
  if (useCanEdit()) return <Button {...props} />;
  const locked = { type: "button", look: props.look === "quiet" ? "quiet" : "plain", disabled: false } as const;
  return <Button {...props} {...locked} data-locked title="This page is read-only" onClick={explainReadOnly} />;
}

export function ReadOnlyDialog() {
  const { editable } = useStatus();
  if (!useStore(isExplaining)) return null;
  return (
    <Dialog title="This page is read-only" onClose={() => isExplaining.set(false)}>
      {editable ? (
        <p>
          The server allows changes, but this browser has not shown it the token. Open the address that{" "}
          <code>lavish serve</code> printed when it started: the one with <code>?token=</code> in it.
        </p>
      ) : (
        <>
          <p>You can look and query, but the server changes no file. To make changes, start it again as</p>
          <pre class="command">lavish serve --edit</pre>
          <p>and open the address that it prints, which has the token.</p>
        </>
      )}
    </Dialog>
  );
}
