import type { ComponentProps } from "preact";
import { classes } from "../lib/text";
import { Icon, type IconName } from "./Icon";

const KEY_NAMES: Record<string, string> = {
  Mod: /Mac|iP/.test(navigator.userAgent) ? "⌘" : "Ctrl",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
  " ": "Space",
};

const spell = (keys: string) => keys.replace(/\w+|^ $/g, (key) => KEY_NAMES[key] ?? key);

export function Keys({ keys }: { keys: string | string[] }) {
  return (
    <span class="keys">
      {[keys].flat().map((alternative) => (
        <kbd>{spell(alternative)}</kbd>
      ))}
    </span>
  );
}

export interface ButtonProps extends Omit<ComponentProps<"button">, "icon" | "label" | "class"> {
  look?: "plain" | "primary" | "quiet" | "danger";
  icon?: IconName;
  /** Its name, if it shows only an icon. */
  label?: string;
  /** Its shortcut, for the tooltip. useShortcuts makes it work. */
  keys?: string;
  /** It ignores clicks, but keeps the focus. */
  isBusy?: boolean;
  class?: string;
}

export function Button({ look = "plain", icon, label, keys, isBusy, children, onClick, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      aria-label={label}
      aria-busy={isBusy}
      title={[label, keys && `(${spell(keys)})`].filter(Boolean).join(" ") || undefined}
      onClick={isBusy ? (event) => event.preventDefault() : onClick}
      {...rest}
      class={classes("button", look, children === undefined && "square", rest.class)}
    >
      {isBusy ? <span class="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
