import { Play, RotateCw } from "lucide-react";
import { useState } from "react";
import type { SurveySummary } from "../../../api/generated";
import { useCommand } from "../../../api/queries";
import { Button, IconButton } from "../../../components/Button";
import { Notice } from "../../../components/Notice";
import { ExportButton } from "../../../components/records/ExportButton";
import { LabelButton } from "../../../components/records/LabelButton";
import { RecordNote } from "../../../components/records/RecordNote";
import { RemoveButton } from "../../../components/records/RemoveButton";
import { JobProgress } from "../../../components/WorkProgress";
import { useText } from "../../../i18n";
import { translateMessages } from "../../../i18n/errors";
import { Status } from "../../forum/Status";
import { begin, conduct, useConducting, useIsSurveying } from "./conducting";
import { SurveyResults } from "./SurveyResults";

export function SurveyPane({ summary }: { summary: SurveySummary }) {
  const { survey: text, predict, forum } = useText();
  const { id: survey, name, note, answers_done: done, answers_planned: planned } = summary;
  const [by, setBy] = useState<string | null>(null);
  const isSurveying = useIsSurveying();
  const isRunning = useConducting((conducting) => conducting.survey === survey) || summary.is_running;
  const warnings = useConducting((conducting) => conducting.warnings[survey]);
  const repeat = useCommand("repeat_survey", { onSuccess: begin });
  const status = isRunning ? "running" : done < planned ? "stopped" : "finished";
  const resume = (
    <Button variant="primary" icon={Play} disabled={isSurveying} onClick={() => void conduct(survey)}>
      {forum.resume}
    </Button>
  );
  return (
    <section className="survey pane grow" aria-label={name} data-record={survey} data-status={status}>
      <header className="pane-header">
        <h2 className="truncate">{name}</h2>
        <span className="survey-status" role="status">
          <Status status={status} />
        </span>
        <div className="record-tools">
          <LabelButton record={summary} />
          <IconButton
            icon={RotateCw}
            label={predict.again}
            disabled={isSurveying || repeat.isPending}
            onClick={() => repeat.mutate({ survey })}
          />
          <RemoveButton record={survey} disabled={isRunning} />
        </div>
        <ExportButton record={survey} by={by} disabled={done === 0} />
      </header>
      <RecordNote note={note} />
      <div className="job-strip">
        {isRunning && <JobProgress job="survey" />}
        {isRunning && <p className="hint">{text.underWay}</p>}
        {status === "stopped" && (
          <Notice tone="info" actions={resume}>
            {text.unfinished}
          </Notice>
        )}
        {warnings && warnings.length > 0 && <Notice tone="warning">{translateMessages(warnings)}</Notice>}
      </div>
      <SurveyResults survey={survey} isRunning={isRunning} by={by} onBy={setBy} />
    </section>
  );
}
