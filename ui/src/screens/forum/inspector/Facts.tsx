import type { ReactNode } from "react";
import { formatPercent, formatSigned } from "../../../lib/format";

export function Fact({ name, children }: { name: ReactNode; children: ReactNode }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function Chance({ value }: { value: number }) {
  return (
    <>
      <span className="bar chance-bar" aria-hidden>
        <span style={{ width: formatPercent(value) }} />
      </span>
      <span className="chance" title={String(value)}>
        {formatPercent(value)}
      </span>
    </>
  );
}

/** An amount on either side of zero. Its bar is full at `most`. */
export function Lean({ value, most }: { value: number; most: number }) {
  const share = Math.min(1, Math.abs(value) / most) / 2;
  return (
    <>
      <span className="lean-bar" data-against={value < 0} aria-hidden>
        <span style={{ width: formatPercent(share) }} />
      </span>
      <span className="lean">{formatSigned(value)}</span>
    </>
  );
}
