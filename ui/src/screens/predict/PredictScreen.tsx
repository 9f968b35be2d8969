import { Backtests } from "./backtests/Backtests";
import { MessageTests } from "./messages/MessageTests";
import { usePredictForm } from "./store";
import { Surveys } from "./surveys/Surveys";
import "./predict.css";

export function PredictScreen() {
  const kind = usePredictForm((form) => form.kind);
  const Work = { tests: MessageTests, surveys: Surveys, backtests: Backtests }[kind];
  return (
    <div className="split predict">
      <Work />
    </div>
  );
}
