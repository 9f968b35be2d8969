import type { Figure } from "../api/generated";
import { useText } from "../i18n";
import { formatDecimal, formatPercent, formatSigned } from "../lib/format";

const FORMATS = {
  number: formatDecimal,
  share: formatPercent,
  difference: formatSigned,
  points: (share: number) => formatSigned(100 * share, 0),
};

/** A figure with its 95% interval, or else that there is too little data for one. */
export function FigureText({ figure: { n, estimate }, as = "number" }: { figure: Figure; as?: keyof typeof FORMATS }) {
  const t = useText();
  if (!estimate) return <span className="figure hint">{t.tooLittle(n)}</span>;
  const format = FORMATS[as];
  return (
    <span className="figure" title={`n = ${n}`}>
      <strong>{format(estimate.value)}</strong>{" "}
      <span className="hint">
        [{format(estimate.low)}, {format(estimate.high)}]
      </span>
    </span>
  );
}
