import type { ShareErrors, SurveyView } from "../../../api/generated";
import { optionsOf } from "../../../components/Choice";
import { FigureTable } from "../../../components/FigureTable";
import { useText } from "../../../i18n";

/** Kith's error beside the baselines', for each question that has real answers. */
export function ErrorTable({ view: { errors: mean, results } }: { view: SurveyView }) {
  const { survey: text } = useText();
  if (!mean) return null;
  const kinds = optionsOf(text.errorKinds);
  const row = (label: string, errors: ShareErrors): [string, string[]] => [
    label,
    kinds.map(([kind]) => (errors[kind] === null ? "–" : (100 * errors[kind]).toFixed(1))),
  ];
  const rows = results.flatMap(({ question, errors }) => (errors ? [row(question, errors)] : []));
  return (
    <FigureTable
      name="errors"
      title={text.errors}
      columns={kinds.map(([, label]) => label)}
      rows={rows.length > 1 ? [row(text.meanError, mean), ...rows] : rows}
    >
      <p className="hint">{text.errorsHint}</p>
    </FigureTable>
  );
}
