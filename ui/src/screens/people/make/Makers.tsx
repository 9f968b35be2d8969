import { CrowdDialog } from "./CrowdDialog";
import { HistoryDialog } from "./HistoryDialog";
import { Questionnaire } from "./Questionnaire";
import { useMaker } from "./store";
import "./make.css";

export function Makers() {
  const { maker, collection } = useMaker();
  if (maker === "questionnaire") return <Questionnaire />;
  if (maker === "history") return <HistoryDialog first={collection} />;
  return maker === "crowd" ? <CrowdDialog /> : null;
}
