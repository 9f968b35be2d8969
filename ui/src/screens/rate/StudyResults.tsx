import { useQuery } from "@tanstack/react-query";
import { Gavel } from "lucide-react";
import { useState } from "react";
import type { RaterProgress, StudyId } from "../../api/generated";
import { query, refresh, useCommand } from "../../api/queries";
import { Button } from "../../components/Button";
import { Checkbox } from "../../components/Field";
import { FigureTable } from "../../components/FigureTable";
import { FigureText } from "../../components/FigureText";
import { FormDialog } from "../../components/FormDialog";
import { Notice } from "../../components/Notice";
import { Pending } from "../../components/Placeholder";
import { JobProgress } from "../../components/WorkProgress";
import { useText } from "../../i18n";
import { formatPercent } from "../../lib/format";
import { JudgeFields, USUAL_JUDGE } from "../evaluate/JudgeFields";

export function StudyResults({ study, raters }: { study: StudyId; raters: RaterProgress[] }) {
  const { rate, evaluate } = useText();
  const [scripted, setScripted] = useState(false);
  const [isJudging, setJudging] = useState(false);
  const [options, setOptions] = useState(USUAL_JUDGE);
  const judge = useCommand("judge_study", { onSuccess: () => refresh("study_results") });
  const fetched = useQuery({ ...query("study_results", { study, scripted }), gcTime: 0 });
  const results = fetched.data;
  const text = rate.results;
  function startJudge() {
    judge.mutate({ study, options });
    setJudging(false);
  }
  const toggle = raters.some(({ scripted }) => scripted) && (
    <Checkbox
      name="scripted"
      label={text.countScripted}
      hint={text.neverMixed}
      checked={scripted}
      onChecked={setScripted}
    />
  );
  if (!results) {
    return (
      <>
        {toggle}
        <Pending query={fetched} />
      </>
    );
  }
  const scales = results.agreements.slice(0, -1).map(({ query }) => text.queries[query]);
  const control = results.control && {
    ...results.control,
    label: results.task === "real" ? text.realTexts : text.wrongProfile,
  };
  return (
    <>
      {toggle}
      {results.scripted && <Notice tone="warning">{text.fromScripts}</Notice>}
      <FigureTable
        name="outcomes"
        title={text.outcomes}
        columns={[text.shares[results.task], ...scales]}
        rows={[...results.outcomes, ...(control ? [control] : [])].map(({ label, convincing, scores }) => [
          label,
          [
            <FigureText key="share" figure={convincing} as="share" />,
            ...scores.map((score, index) => <FigureText key={index} figure={score} />),
          ],
        ])}
      >
        <p className="hint">
          {text.intervals} {results.chance !== null && text.chance(formatPercent(results.chance))}
        </p>
      </FigureTable>
      <FigureTable
        name="agreements"
        title={text.agreement}
        columns={[text.alpha, text.correlation]}
        rows={results.agreements.map(({ query, alpha, judge }) => [
          text.queries[query],
          [<FigureText key="alpha" figure={alpha} />, judge ? <FigureText key="judge" figure={judge} /> : "–"],
        ])}
      >
        <div className="row">
          <p className="hint grow">
            {text.agreementHint} {results.judge && evaluate.judgedBy(results.judge)}
          </p>
          <Button icon={Gavel} disabled={judge.isPending} onClick={() => setJudging(true)}>
            {text.judge}
          </Button>
        </div>
        <JobProgress job="judge" />
        {results.unjudged > 0 && <Notice tone="warning">{text.unjudged(results.unjudged)}</Notice>}
      </FigureTable>
      {results.raters.length > 0 && (
        <FigureTable
          name="raters"
          title={text.care}
          columns={Object.values(text.careColumns)}
          rows={results.raters.map(({ name, rated, skipped, repeats, checks }) => [
            name,
            [rated, skipped, ...[repeats, checks].map(([held, of]) => (of > 0 ? `${held} / ${of}` : "–"))],
          ])}
        >
          {results.rewrites > 0 && <p className="hint">{text.rewrites(results.rewrites)}</p>}
        </FigureTable>
      )}
      {isJudging && (
        <FormDialog
          wide
          title={text.judge}
          action={evaluate.file.start}
          status={judge}
          isReady
          onSubmit={startJudge}
          onClose={() => setJudging(false)}
        >
          <JudgeFields judge={options} onJudge={setOptions} />
        </FormDialog>
      )}
    </>
  );
}
