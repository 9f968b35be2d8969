import * as RadioGroup from "@radix-ui/react-radio-group";
import type { LucideIcon } from "lucide-react";

interface Props<T extends string> {
  label: string;
  value: T;
  onValue: (value: T) => void;
  /** Each value and its label. An option with an icon shows only the icon. */
  options: (readonly [T, string, LucideIcon?])[];
}

export function Segmented<T extends string>({ label, value, onValue, options }: Props<T>) {
  return (
    <RadioGroup.Root
      className="segmented"
      aria-label={label}
      value={value}
      onValueChange={(next) => onValue(next as T)}
    >
      {options.map(([value, label, Icon]) => (
        <RadioGroup.Item key={value} value={value} aria-label={label} title={Icon && label}>
          {Icon ? <Icon aria-hidden /> : label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
