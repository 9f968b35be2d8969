import { useQuery } from "@tanstack/react-query";
import { Target } from "lucide-react";
import { useState } from "react";
import { query } from "../../api/queries";
import { ListPane } from "../../components/ListPane";
import { Pending } from "../../components/Placeholder";
import { JobProgress } from "../../components/WorkProgress";
import { useLanguage, useText } from "../../i18n";
import { formatWhen } from "../../lib/format";
import { BacktestPane } from "./BacktestPane";
import { NewBacktest } from "./NewBacktest";
import { PredictPane } from "./PredictPane";
import { nameOf, usePredictForm } from "./store";
import "./predict.css";

export function PredictScreen() {
  const { predict, backtest: text } = useText();
  const language = useLanguage();
  const list = useQuery(query("list_backtests", {}));
  const open = usePredictForm((form) => form.backtest);
  const [isAdding, setAdding] = useState(false);
  if (!list.data) return <Pending query={list} />;
  const shown = list.data.find(({ id }) => id === open);
  const lead = (
    <button
      type="button"
      className="list-item list-lead"
      aria-current={!shown}
      onClick={() => usePredictForm.setState({ backtest: null })}
    >
      <Target aria-hidden />
      {predict.title}
    </button>
  );
  return (
    <div className="split">
      <ListPane
        lead={lead}
        title={text.title}
        add={text.add}
        onAdd={() => setAdding(true)}
        items={list.data}
        empty={text.none}
        current={shown?.id ?? null}
        onOpen={(backtest) => usePredictForm.setState({ backtest })}
        heading={({ options }) => nameOf(options.survey)}
        facts={({ options, created }) => (
          <>
            <span className="grow truncate">{text.holdouts[options.by]}</span>
            <time dateTime={created}>{formatWhen(created, language)}</time>
          </>
        )}
        footer={<JobProgress job="backtest" />}
      />
      {shown ? <BacktestPane key={shown.id} backtest={shown} /> : <PredictPane />}
      {isAdding && <NewBacktest onClose={() => setAdding(false)} />}
    </div>
  );
}
