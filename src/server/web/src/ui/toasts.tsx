import { useEffect, useState } from "preact/hooks";
import { Store, useStore } from "../lib/store";
import { Button } from "./Button";
import { Icon } from "./Icon";

interface Toast {
  id: number;
  message: string;
  /** An error stays until it is dismissed. */
  isError?: boolean;
  /** It tells of no success, but passes like one. */
  isWarning?: boolean;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 5000;
const toasts = new Store<Toast[]>([]);
let made = 0;

export function toast(message: string, options: Pick<Toast, "isError" | "isWarning" | "action"> = {}): void {
  // Mere confirmations do not pile up.
  const others = toasts.value.filter((other) => other.message !== message && (other.isError ?? other.action));
  toasts.set([...others.slice(-2), { id: ++made, message, ...options }]);
}

function Item({ id, message, isError, isWarning, action }: Toast) {
  const [isHeld, setHeld] = useState(false);
  const dismiss = () => toasts.set(toasts.value.filter((other) => other.id !== id));
  useEffect(() => {
    if (isError || isHeld) return;
    const timer = setTimeout(dismiss, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [isHeld]);
  const act = () => {
    dismiss();
    action?.run();
  };
  return (
    <div
      class="toast row"
      data-tone={isError ? "danger" : isWarning ? "warning" : "success"}
      onMouseEnter={() => setHeld(true)}
      onMouseLeave={() => setHeld(false)}
      onFocusIn={() => setHeld(true)}
      onFocusOut={() => setHeld(false)}
    >
      <Icon name={isError ? "warning" : isWarning ? "info" : "check"} />
      <span class="grow">{message}</span>
      {action && <Button onClick={act}>{action.label}</Button>}
      <Button icon="close" look="quiet" label="Dismiss" onClick={dismiss} />
    </div>
  );
}

export function Toasts() {
  return (
    <div class="toasts" role="log" aria-label="Messages">
      {useStore(toasts).map((item) => (
        <Item key={item.id} {...item} />
      ))}
    </div>
  );
}
