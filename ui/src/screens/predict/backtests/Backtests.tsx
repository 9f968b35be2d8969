import { useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { useState } from "react";
import { query } from "../../../api/queries";
import { Button } from "../../../components/Button";
import { Pending, Placeholder } from "../../../components/Placeholder";
import { JobProgress } from "../../../components/WorkProgress";
import { useText } from "../../../i18n";
import { nameOf, usePredictForm } from "../store";
import { WorkList } from "../WorkList";
import { BacktestPane } from "./BacktestPane";
import { NewBacktest } from "./NewBacktest";

export function Backtests() {
  const { backtest: text } = useText();
  const list = useQuery(query("list_backtests", {}));
  const open = usePredictForm((form) => form.backtest);
  const [isAdding, setAdding] = useState(false);
  const shown = list.data?.find(({ id }) => id === open) ?? list.data?.[0];
  return (
    <>
      <WorkList
        list={list}
        empty={text.none}
        current={shown?.id ?? null}
        onAdd={() => setAdding(true)}
        onOpen={(backtest) => usePredictForm.setState({ backtest })}
        heading={({ options }) => nameOf(options.survey)}
        detail={({ options }) => text.holdouts[options.by]}
        footer={<JobProgress job="backtest" />}
      />
      {!list.data && <Pending query={list} />}
      {shown && <BacktestPane key={shown.id} backtest={shown} />}
      {list.data?.length === 0 && (
        <Placeholder icon={History} title={text.title} text={text.lead}>
          <Button variant="primary" onClick={() => setAdding(true)}>
            {text.create}
          </Button>
        </Placeholder>
      )}
      {isAdding && <NewBacktest onClose={() => setAdding(false)} />}
    </>
  );
}
