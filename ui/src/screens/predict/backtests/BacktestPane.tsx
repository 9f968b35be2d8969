import { Trash2 } from "lucide-react";
import { useState } from "react";
import type { ReplyTest, Scores, StoredBacktest } from "../../../api/generated";
import { refresh, useCommand } from "../../../api/queries";
import { call } from "../../../api/transport";
import { IconButton } from "../../../components/Button";
import { ChartCard } from "../../../components/ChartCard";
import { optionsOf } from "../../../components/Choice";
import { Confirm } from "../../../components/Dialog";
import { FigureTable } from "../../../components/FigureTable";
import { FigureText } from "../../../components/FigureText";
import { Notice } from "../../../components/Notice";
import { ExportButton } from "../../../components/records/ExportButton";
import { useText } from "../../../i18n";
import { translateMessages } from "../../../i18n/errors";
import { nameOf } from "../store";

export function BacktestPane({
  backtest: { id, options, standings, replies, warnings },
}: {
  backtest: StoredBacktest;
}) {
  const t = useText();
  const text = t.backtest;
  const [isRemoving, setRemoving] = useState(false);
  const remove = useCommand("remove_backtest", { onSuccess: () => refresh("list_backtests") });
  const measures = optionsOf(text.measures);
  const cells = (scores: Scores) => [
    ...measures.map(([measure]) => <FigureText key={measure} figure={scores[measure]} />),
    scores.kith_ahead && <FigureText key="ahead" figure={scores.kith_ahead} as="difference" />,
  ];
  return (
    <section className="backtest pane grow" aria-label={text.title}>
      <header className="pane-header">
        <h2 className="grow truncate">{nameOf(options.survey)}</h2>
        <IconButton icon={Trash2} label={text.remove} onClick={() => setRemoving(true)} />
        <ExportButton record={id} />
      </header>
      <div className="pane-body report">
        <p className="muted">
          {text.holdoutHints[options.by]} {text.basis(standings.votes, standings.people)}
        </p>
        {warnings.length > 0 && <Notice tone="warning">{translateMessages(warnings)}</Notice>}
        <FigureTable
          name="standings"
          title={text.standings}
          columns={[...measures.map(([, label]) => label), text.ahead]}
          rows={standings.scores.map((scores) => [text.predictors[scores.predictor], cells(scores)])}
        >
          <p className="hint">{text.method}</p>
        </FigureTable>
        <ChartCard
          name="calibration"
          title={text.calibration}
          hint={text.calibrationHint}
          stem={`kith-${id}`}
          draw={(look) => call("calibration_chart", { backtest: id, ...look })}
          save={(look, path) => call("save_calibration_chart", { backtest: id, ...look, path })}
        />
        {replies && <Replies test={replies} />}
      </div>
      {isRemoving && (
        <Confirm
          title={text.remove}
          text={text.removeText}
          action={t.remove}
          onConfirm={() => remove.mutate({ backtest: id })}
          onClose={() => setRemoving(false)}
        />
      )}
    </section>
  );
}

function Replies({ test }: { test: ReplyTest }) {
  const { backtest: text, predict } = useText();
  const columns = optionsOf(text.likeness);
  return (
    <FigureTable
      name="replies"
      title={text.replies}
      columns={columns.map(([, label]) => label)}
      rows={[[text.cosine, columns.map(([name]) => <FigureText key={name} figure={test[name]} />)]]}
    >
      {test.pairs.map(({ post, real, predicted }, index) => (
        <article key={index} className="assessed">
          <p className="hint clamp">{post}</p>
          <p className="prose">
            <span className="chip chip-good">{text.real}</span> {real}
          </p>
          <p className="prose">
            <span className="chip">{predict.simulated(test.model)}</span> {predicted}
          </p>
        </article>
      ))}
    </FigureTable>
  );
}
