import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { SurveyId } from "../../../api/generated";
import { query, refresh } from "../../../api/queries";
import { Pending } from "../../../components/Placeholder";
import { useLanguage, useText } from "../../../i18n";
import { CaveatsCard, MakeUpCard, SplitBy } from "../ResultParts";
import { REFRESH_MS } from "./conducting";
import { ErrorTable } from "./ErrorTable";
import { QuestionCard } from "./QuestionCard";
import { RealAnswersButton } from "./RealAnswersButton";

interface Props {
  survey: SurveyId;
  isRunning: boolean;
  by: string | null;
  onBy: (by: string | null) => void;
}

export function SurveyResults({ survey, isRunning, by, onBy }: Props) {
  const { survey: text, forum } = useText();
  const fetched = useQuery({
    ...query("open_survey", { survey, shown: { by, language: useLanguage() } }),
    placeholderData: keepPreviousData,
    refetchInterval: isRunning && REFRESH_MS,
    refetchIntervalInBackground: true,
  });
  // The last answers come after the last look.
  useEffect(() => (isRunning ? () => refresh("open_survey") : undefined), [isRunning]);
  const view = fetched.data;
  if (!view) return <Pending query={fetched} />;
  const { panel, people, answers_done, answers_planned, model, seed, questions, statements } = view.summary;
  const facts = [survey, panel, forum.people(people), text.answers(answers_done, answers_planned), model];
  return (
    <div className="pane-body report">
      <p className="hint">{[...facts, forum.seed(seed)].filter(Boolean).join(" · ")}</p>
      <div className="row spread">
        <SplitBy attributes={view.attributes} by={by} onBy={onBy} />
        {questions.some(({ type }) => type !== "open") && <RealAnswersButton survey={survey} />}
      </div>
      {view.results.map((result, place) => {
        const [question, statement = null] = [questions[place], statements[place]];
        return question && <QuestionCard key={question.id} {...{ survey, question, statement, result }} />;
      })}
      <ErrorTable view={view} />
      <MakeUpCard groups={view.make_up} />
      <CaveatsCard caveats={view.caveats} />
    </div>
  );
}
