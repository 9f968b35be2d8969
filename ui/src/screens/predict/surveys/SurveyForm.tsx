import { useCommand } from "../../../api/queries";
import { pickFile } from "../../../api/transport";
import { Button } from "../../../components/Button";
import { TextField } from "../../../components/Field";
import { Notice } from "../../../components/Notice";
import { PathField } from "../../../components/PathField";
import { Rows } from "../../../components/Rows";
import { useText } from "../../../i18n";
import { useKeys, withMod } from "../../../lib/keys";
import { useAudience } from "../audience";
import { AudienceField } from "../AudienceField";
import { begin, useIsSurveying } from "./conducting";
import { nextQuestion, problemOf, questionOf } from "./draft";
import { QuestionFields } from "./QuestionFields";
import { QuestionFiles } from "./QuestionFiles";
import { useSurveyDraft } from "./store";

export function SurveyForm() {
  const { survey: text, predict, records } = useText();
  const draft = useSurveyDraft();
  const change = useSurveyDraft.setState;
  const { audience } = useAudience(draft);
  const isSurveying = useIsSurveying();
  const add = useCommand("add_survey", { onSuccess: begin, showsError: true });
  const questions = draft.questions.map(questionOf);
  const problem = problemOf(questions);
  const lack = problem ? text.problems[problem] : !audience ? predict.needsAudience : isSurveying ? text.busy : null;
  const isReady = !lack && !add.isPending;
  function start() {
    if (!isReady || !audience) return;
    const [name, real_answers] = [draft.name.trim() || null, draft.realAnswers.trim() || null];
    add.mutate({ options: { name, questions, audience, real_answers, seed: null } });
  }
  useKeys({ "mod+Enter": start });
  return (
    <section className="survey-form pane grow" aria-label={text.create}>
      <header className="pane-header">
        <h2 className="grow">{text.create}</h2>
        <span className="hint truncate">{lack}</span>
        <Button variant="primary" keys={withMod("↵")} disabled={!isReady} onClick={start}>
          {text.start}
        </Button>
      </header>
      <div className="job-strip">{add.error && <Notice tone="error">{add.error.message}</Notice>}</div>
      <div className="pane-body report">
        <TextField
          name="survey-name"
          label={records.name}
          hint={text.nameHint}
          value={draft.name}
          onValue={(name) => change({ name })}
        />
        <AudienceField kinds={["panel", "people"]} choice={draft} onChange={change} />
        <section className="card questions">
          <header className="row">
            <h3 className="grow">{text.questions}</h3>
            <QuestionFiles questions={problem ? null : questions} />
          </header>
          <Rows
            ordered
            noun={text.question}
            addLabel={text.addQuestion}
            rows={draft.questions}
            blank={nextQuestion(draft.questions)}
            onRows={(questions) => change({ questions })}
          >
            {(question, onQuestion, label) => (
              <QuestionFields label={label} question={question} onQuestion={onQuestion} />
            )}
          </Rows>
        </section>
        <PathField
          name="real-answers"
          label={text.optionalRealAnswers}
          hint={text.realAnswersHint}
          value={draft.realAnswers}
          onValue={(realAnswers) => change({ realAnswers })}
          pickers={[[predict.pickFile, pickFile]]}
        />
      </div>
    </section>
  );
}
