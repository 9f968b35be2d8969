import type { Cell, EvaluationView, Metric, Row } from "../../api/generated";
import { optionsOf } from "../../components/Choice";
import { FigureText } from "../../components/FigureText";
import { useText } from "../../i18n";
import type { Drill } from "./Behind";
import { FigureChart } from "./FigureChart";

const PARTS_OF_STYLE: Metric[] = ["sentence_length", "vocabulary", "sentiment", "emoji", "questions"];
const SCALES = {
  overall: "score",
  consistency: "score",
  relevance: "score",
  naturalness: "score",
  style: "share",
  sentence_length: "share",
  vocabulary: "share",
  sentiment: "share",
  emoji: "share",
  questions: "share",
  distinctness: "share",
  repetition: "share",
  similarity: "similarity",
  drift: "distance",
  perplexity: "perplexity",
} satisfies Record<Metric, string>;

interface Props {
  view: EvaluationView;
  drill: Drill | null;
  onDrill: (drill: Drill) => void;
}

/** A table for each scale, so that the figures of a column can be compared. */
export function Figures({ view, drill, onDrill }: Props) {
  const { evaluate } = useText();
  const { evaluation } = view;
  const charted = drill && "metric" in drill ? drill.metric : evaluation.rows[0]?.metric;
  return (
    <>
      {charted && <FigureChart view={view} metric={charted} />}
      {optionsOf(evaluate.scales).map(([scale, title]) => {
        const rows = evaluation.rows.filter(({ metric }) => SCALES[metric] === scale);
        return (
          rows.length > 0 && (
            <section key={scale} className="card scrolls" data-scale={scale}>
              <h3>{title}</h3>
              <ScaleTable view={view} rows={rows} drill={drill} onDrill={onDrill} />
            </section>
          )
        );
      })}
      <p className="hint">{evaluate.method}</p>
    </>
  );
}

/** A row for each metric and a column for each condition. Each cell opens the replies behind it. */
function ScaleTable({ view: { evaluation, glossary }, rows, drill, onDrill }: Props & { rows: Row[] }) {
  const { evaluate } = useText();
  const drilled = drill && "metric" in drill ? drill : null;
  return (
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
        {rows.map((row) => (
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
