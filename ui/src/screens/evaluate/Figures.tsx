import type { Cell, EvaluationView, Metric, Row } from "../../api/generated";
import { FigureText } from "../../components/FigureText";
import { useText } from "../../i18n";
import type { Drill } from "./Behind";
import { FigureChart } from "./FigureChart";

const PARTS_OF_STYLE: Metric[] = ["sentence_length", "vocabulary", "sentiment", "emoji", "questions"];

interface Props {
  view: EvaluationView;
  drill: Drill | null;
  onDrill: (drill: Drill) => void;
}

/** A row for each metric and a column for each condition. Each cell opens the replies behind it. */
export function Figures({ view, drill, onDrill }: Props) {
  const { evaluate } = useText();
  const { evaluation, glossary } = view;
  const drilled = drill && "metric" in drill ? drill : null;
  const charted = drilled?.metric ?? evaluation.rows[0]?.metric;
  return (
    <>
      {charted && <FigureChart view={view} metric={charted} />}
      <div className="card scrolls">
        <table className="figure-table">
          <thead>
            <tr>
              <td />
              {evaluation.groups.map((group) => (
                <th key={group} scope="col" title={group}>
                  <span className="clamp">{group}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {evaluation.rows.map((row) => (
              <tr key={row.metric} data-metric={row.metric} data-part={PARTS_OF_STYLE.includes(row.metric)}>
                <th scope="row" title={glossary.metrics[row.metric]?.meaning}>
                  {glossary.metrics[row.metric]?.name}
                  {row.lower_is_better && <p className="hint">{evaluate.lowerIsBetter}</p>}
                </th>
                {row.cells.map((cell, group) => (
                  <td key={group}>
                    <button
                      type="button"
                      className="figure-cell"
                      aria-pressed={drilled?.metric === row.metric && drilled.group === group}
                      onClick={() => onDrill({ metric: row.metric, group })}
                    >
                      <CellText row={row} cell={cell} />
                    </button>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        <p className="hint">{evaluate.method}</p>
      </div>
    </>
  );
}

function CellText({ row, cell: { mean, control, difference } }: { row: Row; cell: Cell }) {
  const { evaluate } = useText();
  const { low = 0, high = 0 } = difference?.estimate ?? {};
  const isBetter = low > 0 !== row.lower_is_better;
  return (
    <>
      <FigureText figure={mean} />
      {control && (
        <span className="hint">
          {evaluate.control} <FigureText figure={control} />
        </span>
      )}
      {difference && (
        <span className="hint">
          {evaluate.difference} <FigureText figure={difference} as="difference" />{" "}
          {(low > 0 || high < 0) && (
            <span className={`chip chip-${isBetter ? "good" : "bad"}`}>
              {isBetter ? evaluate.better : evaluate.worse}
            </span>
          )}
        </span>
      )}
    </>
  );
}
