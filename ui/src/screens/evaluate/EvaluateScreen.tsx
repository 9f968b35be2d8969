import { useQuery } from "@tanstack/react-query";
import { BookOpen, ChartColumn, Gavel } from "lucide-react";
import { useState } from "react";
import { query } from "../../api/queries";
import { Button } from "../../components/Button";
import { ListPane } from "../../components/ListPane";
import { Pending, Placeholder } from "../../components/Placeholder";
import { WorkProgress } from "../../components/WorkProgress";
import { useLanguage, useText } from "../../i18n";
import { formatWhen } from "../../lib/format";
import { useKeys } from "../../lib/keys";
import { useWork } from "../../live/store";
import { EvaluationPane } from "./EvaluationPane";
import { JudgeFile } from "./JudgeFile";
import { NewEvaluation } from "./NewEvaluation";
import { References } from "./References";
import { openEvaluation, useOpenEvaluation } from "./store";
import "./evaluate.css";

export function EvaluateScreen() {
  const { evaluate } = useText();
  const language = useLanguage();
  const list = useQuery(query("list_evaluations", {}));
  const open = useOpenEvaluation((state) => state.evaluation);
  const work = useWork({ kind: "job", job: "evaluation" });
  const [dialog, setDialog] = useState<"new" | "references" | "file" | null>(null);
  useKeys({ n: () => setDialog("new") });

  if (!list.data) return <Pending query={list} />;
  const shown = list.data.find(({ id }) => id === open) ?? list.data[0];
  const close = () => setDialog(null);
  return (
    <div className="split">
      <ListPane
        title={evaluate.title}
        add={evaluate.add}
        onAdd={() => setDialog("new")}
        items={list.data}
        current={shown?.id ?? null}
        onOpen={openEvaluation}
        heading={({ name }) => name}
        facts={({ id, by, created }) => (
          <>
            <span className="grow">
              {id} · {evaluate.groupings[by]}
            </span>
            <time dateTime={created}>{formatWhen(created, language)}</time>
          </>
        )}
        footer={
          <>
            {work && <WorkProgress work={work} />}
            <Button variant="quiet" icon={BookOpen} onClick={() => setDialog("references")}>
              {evaluate.references.title}
            </Button>
            <Button variant="quiet" icon={Gavel} onClick={() => setDialog("file")}>
              {evaluate.file.title}
            </Button>
          </>
        }
      />
      {shown ? (
        <EvaluationPane key={shown.id} id={shown.id} />
      ) : (
        <Placeholder
          icon={ChartColumn}
          title={work ? evaluate.underWay : evaluate.emptyTitle}
          text={evaluate.emptyText}
        >
          {!work && (
            <Button variant="primary" keys="N" onClick={() => setDialog("new")}>
              {evaluate.create}
            </Button>
          )}
        </Placeholder>
      )}
      {dialog === "new" && <NewEvaluation onClose={close} />}
      {dialog === "references" && <References onClose={close} />}
      {dialog === "file" && <JudgeFile onClose={close} />}
    </div>
  );
}
