import { useState } from "react";
import type { Holdout } from "../../../api/generated";
import { refresh, useCommand } from "../../../api/queries";
import { Choice, optionsOf } from "../../../components/Choice";
import { TextField } from "../../../components/Field";
import { FormDialog } from "../../../components/FormDialog";
import { useText } from "../../../i18n";
import { isWholeNumber } from "../../../lib/numbers";
import { SourceField } from "../SourceField";
import { reactionsOf, usePredictForm } from "../store";

const MOST = 1_000_000;

/** It closes at once, and the work goes on behind it. */
export function NewBacktest({ onClose }: { onClose: () => void }) {
  const t = useText();
  const survey = reactionsOf(usePredictForm((form) => form.source));
  const [by, setBy] = useState<Holdout>("post");
  const [counts, setCounts] = useState({ people: "300", replies: "0" });
  const backtest = useCommand("backtest", {
    onSuccess: ({ id }) => {
      usePredictForm.setState({ backtest: id });
      refresh("list_backtests");
    },
  });
  function start() {
    if (survey)
      backtest.mutate({
        options: {
          survey,
          by,
          people: Number(counts.people),
          replies: Number(counts.replies),
          without: [],
          seed: null,
        },
      });
    onClose();
  }
  const isSound = (count: string) => isWholeNumber(count, 0, MOST);
  return (
    <FormDialog
      wide
      title={t.backtest.create}
      description={t.backtest.lead}
      action={t.backtest.start}
      status={backtest}
      isReady={survey !== null && Object.values(counts).every(isSound)}
      onSubmit={start}
      onClose={onClose}
    >
      <SourceField />
      <Choice
        label={t.backtest.by}
        hint={t.backtest.holdoutHints[by]}
        name="by"
        value={by}
        options={optionsOf(t.backtest.holdouts)}
        onValue={setBy}
      />
      <div className="fields">
        {optionsOf(t.backtest.counts).map(([name, label]) => (
          <TextField
            key={name}
            name={name}
            label={label}
            hint={t.backtest.countHints[name]}
            error={!isSound(counts[name]) && t.wholeNumber(0, MOST)}
            inputMode="numeric"
            value={counts[name]}
            onValue={(count) => setCounts({ ...counts, [name]: count })}
          />
        ))}
      </div>
    </FormDialog>
  );
}
