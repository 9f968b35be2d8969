import { useState, type ReactNode } from "react";
import type { QuestionResult, SurveyId, SurveyQuestion } from "../../../api/generated";
import { Button } from "../../../components/Button";
import { FigureTable } from "../../../components/FigureTable";
import { FigureText } from "../../../components/FigureText";
import { useText } from "../../../i18n";
import { Quote } from "../Quote";
import { BarChartCard, CalibrationBadge, SimulatedBadge } from "../ResultParts";

const QUOTES_AT_FIRST = 6;

interface Props {
  survey: SurveyId;
  question: SurveyQuestion;
  /** What saying yes was taken to agree with. */
  statement: string | null;
  result: QuestionResult;
}

export function QuestionCard({ survey, question, statement, result }: Props) {
  const { survey: text } = useText();
  const { chart, distributions, calibration, quotes } = result;
  const isOpen = question.type === "open";
  const isAnswered = isOpen ? quotes.length > 0 : distributions.some(({ shares }) => shares.some(({ n }) => n > 0));
  return (
    <section className="card question" data-question={question.id}>
      <header className="row">
        <h3 className="grow prose" dir="auto">
          {question.text}
        </h3>
        <span className="record-id hint">{question.id}</span>
        {isOpen ? <SimulatedBadge /> : <CalibrationBadge calibrated={calibration && text.calibrated} />}
      </header>
      {statement && statement !== question.text && <p className="hint">{text.readAs(statement)}</p>}
      {!isAnswered && <p className="muted">{text.noAnswers}</p>}
      {isAnswered && chart && <BarChartCard chart={chart} title={text.chart} stem={`kith-${survey}-${question.id}`} />}
      {isAnswered && (isOpen ? <Quotes quotes={quotes} /> : <Shares question={question} result={result} />)}
    </section>
  );
}

function Shares({ question, result: { distributions } }: Pick<Props, "question" | "result">) {
  const { survey: text, predict } = useText();
  const columns = distributions.flatMap(({ group, shares, real }) => {
    const name = group || predict.everybody;
    return [{ name, shares }, ...(real ? [{ name: `${name} · ${text.real}`, shares: real }] : [])];
  });
  return (
    <FigureTable
      name="shares"
      title={text.shares}
      columns={columns.map(({ name }) => name)}
      rows={[
        ...question.options.map((option, place): [string, ReactNode[]] => [
          option,
          columns.map(
            ({ name, shares }) => shares[place] && <FigureText key={name} figure={shares[place]} as="share" />,
          ),
        ]),
        [predict.count, columns.map(({ shares }) => shares[0]?.n)],
      ]}
    />
  );
}

function Quotes({ quotes }: Pick<QuestionResult, "quotes">) {
  const { survey: text } = useText();
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? quotes : quotes.slice(0, QUOTES_AT_FIRST);
  return (
    <>
      <div className="fields">
        {shown.map((quote) => (
          <Quote key={quote.person} {...quote} />
        ))}
      </div>
      {shown.length < quotes.length && (
        <Button variant="quiet" onClick={() => setShowsAll(true)}>
          {text.showAll(quotes.length)}
        </Button>
      )}
    </>
  );
}
