import { formatPercent } from "../lib/format";

/** A bar to the left or right of a centre line. It is full at `most`. */
export function LeanBar({ value, most }: { value: number; most: number }) {
  return (
    <span className="lean-bar" data-against={value < 0} aria-hidden>
      <span style={{ width: formatPercent(Math.min(1, Math.abs(value) / most) / 2) }} />
    </span>
  );
}
