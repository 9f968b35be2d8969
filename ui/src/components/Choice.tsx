import { Field, Select } from "./Field";

interface Props<T extends string> {
  label: string;
  hint?: string;
  name: string;
  value: T;
  /** Each value and its label. */
  options: (readonly [T, string])[];
  onValue: (value: T) => void;
}

/** A labelled select. */
export function Choice<T extends string>({ label, hint, name, value, options, onValue }: Props<T>) {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <Select {...control} name={name} value={value} onValue={(next) => onValue(next as T)}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </Select>
      )}
    </Field>
  );
}

/** The entries of a dictionary of labels, in its order. */
export function optionsOf<T extends string>(labels: Record<T, string>): [T, string][] {
  return Object.entries(labels) as [T, string][];
}
