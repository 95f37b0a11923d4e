import type { RefObject } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { folded } from "../lib/text";
import { Dot, type Tone } from "./Chip";
import { useField } from "./fields";

const MOST_SHOWN = 50;

export interface Option {
  value: string;
  label: string;
  /** Shown beside the label, and searched too. */
  detail?: string;
  /** Searched, but not shown. */
  keywords?: string;
  tone?: Tone;
}

/** Those that have every word, with the closest labels first. */
export function matching(options: Option[], text: string): Option[] {
  const wanted = folded(text.trim());
  if (wanted === "") return options;
  const words = wanted.split(/\s+/);
  const rank = (label: string) =>
    label === wanted ? 0 : label.startsWith(wanted) ? 1 : label.includes(wanted) ? 2 : 3;
  return options
    .filter(({ label, detail = "", keywords = "" }) => {
      const all = folded(`${label} ${detail} ${keywords}`);
      return words.every((word) => all.includes(word));
    })
    .sort((a, b) => rank(folded(a.label)) - rank(folded(b.label)));
}

/** Fixed, so that no scrolling pane or dialog clips it. */
function placeBeside(input: HTMLElement | null) {
  if (!input) return {};
  const { left, top, bottom, width } = input.getBoundingClientRect();
  const side = innerHeight - bottom < 280 && top > 280 ? { bottom: innerHeight - top + 4 } : { top: bottom + 4 };
  return { ...side, left, minWidth: width, maxWidth: Math.max(width, Math.min(440, innerWidth - left - 8)) };
}

interface ComboboxProps {
  options: Option[];
  /** An option's value, or "" for none. */
  value: string;
  /** Emptying the text chooses "". */
  onChange: (value: string) => void;
  /** Text that is no option's is a value too. */
  isFree?: boolean;
  /** Hears what is typed, and "" when that is over. */
  onType?: (text: string) => void;
  inputRef?: RefObject<HTMLInputElement>;
  placeholder?: string;
  required?: boolean;
  disabled?: boolean;
  autofocus?: boolean;
  "aria-label"?: string;
}

export function Combobox({ options, value, onChange, isFree, onType, inputRef, ...rest }: ComboboxProps) {
  const id = useId();
  const ownRef = useRef<HTMLInputElement>(null);
  const input = inputRef ?? ownRef;
  const [isOpen, setOpen] = useState(false);
  const [typed, setTyped] = useState<string>();
  const [active, setActive] = useState(-1);
  const matches = isOpen ? matching(options, typed ?? "") : [];
  const shown = matches.slice(0, MOST_SHOWN);
  const isListed = isOpen && (shown.length > 0 || !isFree);

  useLayoutEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [active]);

  const close = () => {
    setOpen(false);
    setTyped(undefined);
    setActive(-1);
    onType?.("");
  };
  const choose = (option: Option) => {
    close();
    onChange(option.value);
  };
  const type = (text: string) => {
    setOpen(true);
    setTyped(text);
    setActive(isFree || text === "" ? -1 : 0);
    onType?.(text);
    if (isFree || (text === "" && value !== "")) onChange(text);
  };
  const leave = () => {
    const spelt = isFree ? undefined : shown.find((option) => option.label === typed);
    if (spelt && !onType) choose(spelt);
    else close();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const option = shown[active];
    if (event.key === "Tab" && option && !onType) return choose(option);
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      setOpen(true);
      setActive(Math.max(0, Math.min(shown.length - 1, active + (event.key === "ArrowDown" ? 1 : -1))));
    } else if (event.key === "Enter" && option) choose(option);
    else if (event.key === "Escape" && isListed) close();
    // Text that matches nothing must not send the form off with the value from before.
    else if (event.key !== "Enter" || isFree || !typed) return;
    event.preventDefault();
  };

  return (
    <div class="combobox">
      <input
        {...useField()}
        {...rest}
        ref={input}
        class="input"
        role="combobox"
        autocomplete="off"
        spellcheck={false}
        aria-autocomplete="list"
        aria-expanded={isListed}
        aria-controls={id}
        aria-activedescendant={shown[active] && `${id}-${active}`}
        value={isFree ? value : (typed ?? options.find((option) => option.value === value)?.label ?? value)}
        onInput={(event) => type(event.currentTarget.value)}
        onFocus={(event) => isFree || event.currentTarget.select()}
        onClick={() => setOpen(true)}
        onBlur={leave}
        onKeyDown={onKeyDown}
      />
      {isListed && (
        <ul
          id={id}
          class="options"
          role="listbox"
          tabIndex={-1}
          style={placeBeside(input.current)}
          onMouseDown={(event) => event.preventDefault()}
        >
          {shown.map((option, index) => (
            <li id={`${id}-${index}`} role="option" aria-selected={index === active} onClick={() => choose(option)}>
              {option.tone && <Dot tone={option.tone} />}
              <span class="clip">{option.label}</span> <span class="detail clip">{option.detail}</span>
            </li>
          ))}
          {shown.length === 0 && <li role="none">Nothing matches</li>}
          {matches.length > shown.length && <li role="none">Type to narrow {matches.length - shown.length} more</li>}
        </ul>
      )}
    </div>
  );
}
