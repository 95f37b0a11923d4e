import "./menu.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "../ui";

export interface Item {
  label: string;
  detail?: string;
  icon?: IconName;
  /** Makes it one of several settings. */
  isChecked?: boolean;
  run: () => void;
}

interface MenuProps {
  /** Of the button that opens it. */
  class?: string;
  label?: string;
  /** In groups. */
  items: (Item | false)[][];
  children: ComponentChildren;
}

/** Fixed, so that no scrolling pane clips it, and on the side that has more room. */
function placeBeside(button: HTMLElement) {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  return {
    ...(left > innerWidth - 320 ? { right: innerWidth - right } : { left }),
    ...(innerHeight - bottom < 300 ? { bottom: innerHeight - top + 4 } : { top: bottom + 4 }),
  };
}

export function Menu({ class: look = "button", label, items, children }: MenuProps) {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const groups = items.map((group) => group.filter((item) => item !== false)).filter((group) => group.length > 0);
  useLayoutEffect(() => list.current?.querySelector("button")?.focus(), [isOpen]);

  const close = () => {
    setOpen(false);
    button.current?.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const entries = [...list.current!.querySelectorAll("button")];
    const at = entries.indexOf(event.target as HTMLButtonElement);
    const index = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: -1 }[event.key];
    if (index !== undefined) entries.at(index % entries.length)?.focus();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  };
  const entry = ({ label, detail, icon, isChecked, run }: Item) => (
    <button
      type="button"
      role={isChecked === undefined ? "menuitem" : "menuitemradio"}
      aria-checked={isChecked}
      tabIndex={-1}
      onClick={() => (close(), run())}
    >
      <span class="menu-icon">{isChecked ? <Icon name="check" /> : icon && <Icon name={icon} />}</span>
      {label} <span class="detail">{detail}</span>
    </button>
  );
  return (
    <span
      class="menu"
      onFocusOut={(event) => event.currentTarget.contains(event.relatedTarget as Node | null) || setOpen(false)}
    >
      <button
        ref={button}
        type="button"
        class={look}
        title={label}
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {children}
        <Icon name="down" size={12} />
      </button>
      {isOpen && (
        <div
          ref={list}
          role="menu"
          style={placeBeside(button.current!)}
          onKeyDown={onKeyDown}
          onMouseDown={(event) => event.preventDefault()}
        >
          {groups.map((group) => (
            <div role="group">{group.map(entry)}</div>
          ))}
        </div>
      )}
    </span>
  );
}
