import { useState } from "react";
import { refresh, useCommand } from "../../api/queries";
import { TextField } from "../../components/Field";
import { FormDialog } from "../../components/FormDialog";
import { useText } from "../../i18n";
import { isWholeNumber } from "../../lib/numbers";
import { Conditions, useChosen } from "./Conditions";
import { JudgeFields, USUAL_JUDGE } from "./JudgeFields";
import { openEvaluation } from "./store";

const MOST_JUDGED = 100_000;

/** It closes at once, and the work goes on behind it. */
export function NewEvaluation({ onClose }: { onClose: () => void }) {
  const t = useText();
  const [chosen, setChosen] = useChosen();
  const [judged, setJudged] = useState("20");
  const [judge, setJudge] = useState(USUAL_JUDGE);
  const evaluate = useCommand("evaluate", {
    onSuccess: ({ id }) => {
      openEvaluation(id);
      refresh("list_evaluations");
    },
  });
  const isCount = isWholeNumber(judged, 0, MOST_JUDGED);
  function start() {
    evaluate.mutate({ options: { ...chosen, judged: Number(judged), judge } });
    onClose();
  }
  const hasWeight = Number(judged) === 0 || Object.values(judge.weights).some((weight) => weight > 0);
  return (
    <FormDialog
      wide
      title={t.evaluate.create}
      action={t.evaluate.start}
      status={evaluate}
      isReady={chosen.runs.length > 0 && isCount && hasWeight}
      onSubmit={start}
      onClose={onClose}
    >
      <Conditions chosen={chosen} onChosen={setChosen} />
      <TextField
        label={t.evaluate.judged}
        hint={t.evaluate.judgedHint}
        error={!isCount && t.wholeNumber(0, MOST_JUDGED)}
        name="judged"
        inputMode="numeric"
        value={judged}
        onValue={setJudged}
      />
      {Number(judged) !== 0 && <JudgeFields judge={judge} onJudge={setJudge} />}
    </FormDialog>
  );
}
