import { useLayoutEffect } from "preact/hooks";
import { useLatest } from "../lib/store";

export interface Shortcut {
  /** A KeyboardEvent's key, perhaps after "Mod+" for Ctrl or ⌘. Several are alternatives. */
  keys: string | string[];
  does: string;
  /** Without it, the shortcut is only listed in the help. */
  run?: () => void;
  /** Holding the key down does not repeat it, since it acts on what one should have seen. */
  isOnce?: boolean;
}

interface Group {
  title: string;
  shortcuts: Shortcut[];
}

const groups: { readonly current: Group }[] = [];

export const activeShortcuts = (): Group[] => groups.map((group) => group.current);

/** They hold while the component is shown, and `?` lists them. In a text field only those with Mod do. */
export function useShortcuts(title: string, shortcuts: (Shortcut | false | undefined)[]): void {
  const group = useLatest({ title, shortcuts: shortcuts.filter((shortcut) => !!shortcut) });
  useLayoutEffect(() => {
    groups.unshift(group);
    return () => void groups.splice(groups.indexOf(group), 1);
  }, []);
}

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable=true]";

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  const hasMod = event.ctrlKey || event.metaKey;
  const isIn = (selector: string) => event.target instanceof Element && event.target.matches(selector);
  if (!hasMod && (isIn(TYPING) || (["Enter", " "].includes(event.key) && isIn("a, button, summary, input")))) return;
  const pressed = hasMod ? `Mod+${event.key}` : event.key;
  const match = activeShortcuts()
    .flatMap((group) => group.shortcuts)
    .find(({ keys, run }) => run && [keys].flat().includes(pressed));
  if (!match) return;
  event.preventDefault();
  if (!(event.repeat && match.isOnce)) match.run?.();
}

export const watchShortcuts = (): void => window.addEventListener("keydown", onKeyDown);
