import { useState } from "react";
import { useCommand } from "../../api/queries";
import { pickFile } from "../../api/transport";
import { Dialog } from "../../components/Dialog";
import { FormDialog } from "../../components/FormDialog";
import { PathField } from "../../components/PathField";
import { JobProgress } from "../../components/WorkProgress";
import { useLanguage, useText } from "../../i18n";
import { Remarks } from "./EvaluationPane";
import { JudgeFields, USUAL_JUDGE } from "./JudgeFields";
import { Reasons } from "./ReplyCard";

/** Scores replies from outside the lab, and records nothing. */
export function JudgeFile({ onClose }: { onClose: () => void }) {
  const { evaluate, studio } = useText();
  const language = useLanguage();
  const [path, setPath] = useState("");
  const [options, setOptions] = useState(USUAL_JUDGE);
  const judge = useCommand("judge_file", { showsError: true });
  if (judge.data) {
    return (
      <Dialog wide title={evaluate.file.title} description={evaluate.judgedBy(judge.data.judge)} onClose={onClose}>
        <Remarks remarks={judge.data.remarks} />
        {judge.data.lines.map(({ author, post, reply, judgement }, line) => (
          <article key={line} className="assessed">
            <header className="row">
              <strong className="grow">{author}</strong>
              <span className="chip chip-accent">{judgement.overall?.toFixed(2) ?? "–"}</span>
            </header>
            <p className="hint clamp">{post}</p>
            <p className="prose">{reply}</p>
            <Reasons judgement={judgement} />
          </article>
        ))}
      </Dialog>
    );
  }
  return (
    <FormDialog
      wide
      title={evaluate.file.title}
      description={evaluate.file.text}
      action={evaluate.file.start}
      status={judge}
      isReady={path.trim() !== ""}
      onSubmit={() => judge.mutate({ path: path.trim(), options, language })}
      onClose={onClose}
    >
      <PathField
        label={studio.export.file}
        value={path}
        onValue={setPath}
        pickers={[[studio.export.choose, pickFile]]}
      />
      <JudgeFields judge={options} onJudge={setOptions} />
      <JobProgress job="judge" />
    </FormDialog>
  );
}
