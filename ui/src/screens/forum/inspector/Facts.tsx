import type { ReactNode } from "react";
import { LeanBar } from "../../../components/LeanBar";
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
  return (
    <>
      <LeanBar value={value} most={most} />
      <span className="lean">{formatSigned(value)}</span>
    </>
  );
}
