import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface TabsProps<Id> {
  label: string;
  tabs: readonly { id: Id; title: string; badge?: string | number }[];
  value: Id;
  onChange: (id: Id) => void;
  /** At the far end of the row of tabs. */
  tools?: ComponentChildren;
  /** The open tab's content. */
  children: ComponentChildren;
}

export function Tabs<Id extends string>({ label, tabs, value, onChange, tools, children }: TabsProps<Id>) {
  const prefix = useId();
  const onKeyDown = (event: KeyboardEvent) => {
    const at = tabs.findIndex((tab) => tab.id === value);
    const index = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (index === undefined) return;
    const { id } = tabs.at(index % tabs.length)!;
    event.preventDefault();
    onChange(id);
    document.getElementById(`${prefix}-${id}`)?.focus();
  };
  return (
    <div class="fill">
      <div class="tabs">
        <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
          {tabs.map(({ id, title, badge }) => (
            <button
              key={id}
              id={`${prefix}-${id}`}
              type="button"
              role="tab"
              aria-selected={id === value}
              aria-controls={prefix}
              tabIndex={id === value ? 0 : -1}
              onClick={() => onChange(id)}
            >
              {title} {badge !== undefined && <span class="badge">{badge}</span>}
            </button>
          ))}
        </div>
        {tools}
      </div>
      <div id={prefix} class="fill" role="tabpanel" aria-labelledby={`${prefix}-${value}`}>
        {children}
      </div>
    </div>
  );
}
