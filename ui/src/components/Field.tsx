import { ChevronDown, Search } from "lucide-react";
import { useId, type ComponentProps, type ReactNode } from "react";

interface ControlProps {
  id: string;
  "aria-describedby": string | undefined;
  "aria-invalid": boolean;
}

interface FieldProps {
  label: string;
  hint?: string;
  error?: string | false;
  children: (control: ControlProps) => ReactNode;
}

/** A label, a control and a hint or error, tied together for assistive technology. */
export function Field({ label, hint, error, children }: FieldProps) {
  const id = useId();
  const note = error || hint;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": note ? `${id}-note` : undefined, "aria-invalid": Boolean(error) })}
      {note && (
        <p id={`${id}-note`} className={error ? "field-error" : "hint"} role={error ? "alert" : undefined}>
          {note}
        </p>
      )}
    </div>
  );
}

type Controlled<Tag extends "input" | "textarea" | "select"> = Omit<ComponentProps<Tag>, "value" | "onChange"> & {
  value: string;
  onValue: (value: string) => void;
};

export function Input({ onValue, ...rest }: Controlled<"input">) {
  return <input className="input" autoComplete="off" onChange={(event) => onValue(event.target.value)} {...rest} />;
}

export function TextField({ label, hint, error, ...input }: Omit<FieldProps, "children"> & Controlled<"input">) {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => <Input {...control} {...input} />}
    </Field>
  );
}

/** Grows with its text: the wrapper's hidden copy of the text sets the height. */
export function TextArea({ onValue, rows = 1, ...rest }: Controlled<"textarea">) {
  return (
    <div className="growing" data-text={rest.value}>
      <textarea className="input" rows={rows} onChange={(event) => onValue(event.target.value)} {...rest} />
    </div>
  );
}

export function Select({ onValue, ...rest }: Controlled<"select">) {
  return (
    <div className="select">
      <select className="input" onChange={(event) => onValue(event.target.value)} {...rest} />
      <ChevronDown aria-hidden />
    </div>
  );
}

export function SearchBox({ label, ...input }: Controlled<"input"> & { label: string }) {
  return (
    <div className="search">
      <Search aria-hidden />
      <Input type="search" name="search" aria-label={label} placeholder={label} {...input} />
    </div>
  );
}

interface CheckboxProps {
  label: string;
  hint?: string;
  name: string;
  checked: boolean;
  disabled?: boolean;
  onChecked: (checked: boolean) => void;
}

export function Checkbox({ label, hint, onChecked, ...input }: CheckboxProps) {
  return (
    <label className="checkbox">
      <input type="checkbox" onChange={(event) => onChecked(event.target.checked)} {...input} />
      {label}
      {hint && <span className="hint">{hint}</span>}
    </label>
  );
}
