import { X } from "lucide-react";
import { useId } from "react";
import { useText } from "../i18n";
import { IconButton } from "./Button";

interface Props {
  label: string;
  value: number | undefined;
  onValue: (value: number) => void;
  min?: number;
  max?: number;
  /** Where the thumb rests while there is no value. */
  fallback?: number;
  /** Makes the value optional. */
  onClear?: () => void;
}

export function Slider({ label, value, onValue, min = 0, max = 1, fallback = min, onClear }: Props) {
  const t = useText();
  const id = useId();
  const unset = value === undefined;
  return (
    <div className="slider" data-unset={unset}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="range"
        min={min}
        max={max}
        step={0.05}
        value={value ?? fallback}
        aria-valuetext={unset ? t.notSet : undefined}
        onChange={(event) => onValue(event.target.valueAsNumber)}
      />
      <span className="slider-value" aria-hidden>
        {unset ? "–" : value.toFixed(2)}
      </span>
      {onClear && <IconButton icon={X} label={t.clear(label)} disabled={unset} onClick={onClear} />}
    </div>
  );
}
