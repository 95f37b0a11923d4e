import { type ComponentChildren, type ComponentProps, createContext } from "preact";
import { useContext, useId } from "preact/hooks";

const FieldContext = createContext<{ id?: string; "aria-describedby"?: string; "aria-invalid"?: boolean }>({});

/** What ties a control to the Field round it. */
export const useField = () => useContext(FieldContext);

interface FieldProps {
  label: string;
  hint?: ComponentChildren;
  error?: string | false;
  children: ComponentChildren;
}

/** Labels the one control in it. A control outside a Field needs an aria-label. */
export function Field({ label, hint, error, children }: FieldProps) {
  const id = useId();
  const note = error || hint;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <FieldContext.Provider
        value={{ id, "aria-describedby": note ? `${id}-note` : undefined, "aria-invalid": Boolean(error) }}
      >
        {children}
      </FieldContext.Provider>
      {note && (
        <p id={`${id}-note`} class={error ? "small invalid" : "small muted"}>
          {note}
        </p>
      )}
    </div>
  );
}

type Control<Tag extends "input" | "textarea" | "select", T> = Omit<ComponentProps<Tag>, "value" | "onChange"> & {
  value: T;
  onChange: (value: T) => void;
};

export function TextInput({ onChange, ...rest }: Control<"input", string>) {
  const plain = { class: "input", autocomplete: "off", spellcheck: false };
  return <input {...plain} {...useField()} {...rest} onInput={(event) => onChange(event.currentTarget.value)} />;
}

export function TextArea({ onChange, ...rest }: Control<"textarea", string>) {
  const plain = { class: "input", rows: 2 };
  return <textarea {...plain} {...useField()} {...rest} onInput={(event) => onChange(event.currentTarget.value)} />;
}

type SelectProps<T> = Control<"select", T> & { options: readonly (T | { value: T; label: string })[] };

export function Select<T extends string>({ options, onChange, ...rest }: SelectProps<T>) {
  return (
    <select class="input" {...useField()} {...rest} onChange={(event) => onChange(event.currentTarget.value as T)}>
      {options.map((option) =>
        typeof option === "string" ? (
          <option value={option}>{option}</option>
        ) : (
          <option value={option.value}>{option.label}</option>
        ),
      )}
    </select>
  );
}

export function Checkbox({ value, onChange, children, title, ...rest }: Control<"input", boolean>) {
  return (
    <label class="checkbox" title={title}>
      <input {...rest} type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {children}
    </label>
  );
}
