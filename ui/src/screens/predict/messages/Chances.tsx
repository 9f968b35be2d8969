import type { Prediction } from "../../../api/generated";
import { useText } from "../../../i18n";
import { formatPercent } from "../../../lib/format";

/** The chances of agreeing, passing and disagreeing as one bar. */
export function Chances({ prediction: { p_agree, p_pass, p_disagree } }: { prediction: Prediction }) {
  const { predict } = useText();
  const [agree, disagree] = [formatPercent(p_agree), formatPercent(p_disagree)];
  const label = predict.chances(agree, disagree);
  return (
    <span className="chances row grow" role="img" aria-label={label} title={label}>
      <span>{agree}</span>
      <span className="chances-bar grow">
        {[p_agree, p_pass, p_disagree].map((chance, part) => (
          <span key={part} style={{ flexGrow: chance }} />
        ))}
      </span>
      <span>{disagree}</span>
    </span>
  );
}
