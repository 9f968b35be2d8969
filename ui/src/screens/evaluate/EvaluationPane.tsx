import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Download, Trash2 } from "lucide-react";
import { useState } from "react";
import type { EvaluationId, Remark } from "../../api/generated";
import { query, refresh, useCommand } from "../../api/queries";
import { call } from "../../api/transport";
import { Button, IconButton } from "../../components/Button";
import { optionsOf } from "../../components/Choice";
import { Confirm } from "../../components/Dialog";
import { Notice } from "../../components/Notice";
import { Pending } from "../../components/Placeholder";
import { SaveDialog } from "../../components/SaveDialog";
import { Segmented } from "../../components/Segmented";
import { useLanguage, useText } from "../../i18n";
import { useKeys } from "../../lib/keys";
import { Behind, type Drill } from "./Behind";
import { Diagnoses } from "./Diagnoses";
import { Figures } from "./Figures";

export function EvaluationPane({ id: evaluation }: { id: EvaluationId }) {
  const t = useText();
  const language = useLanguage();
  const fetched = useQuery({
    ...query("open_evaluation", { evaluation, language }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  const [tab, setTab] = useState<keyof typeof t.evaluate.tabs>("figures");
  const [drill, setDrill] = useState<Drill | null>(null);
  const [dialog, setDialog] = useState<"export" | "remove" | null>(null);
  const remove = useCommand("remove_evaluation", { onSuccess: () => refresh("list_evaluations") });
  useKeys({ Escape: () => setDrill(null) });

  const view = fetched.data;
  if (!view) return <Pending query={fetched} />;
  const { judge, replies } = view.evaluation;
  const format = (extension: keyof typeof t.evaluate.formats) => ({
    label: t.evaluate.formats[extension],
    extension,
    write: (path: string) => call("export_evaluation", { evaluation, language, path }),
  });
  return (
    <>
      <section className="evaluation pane grow" aria-label={view.summary.name}>
        <header className="pane-header">
          <h2 className="grow truncate">{view.summary.name}</h2>
          <Segmented label={t.evaluate.view} value={tab} onValue={setTab} options={optionsOf(t.evaluate.tabs)} />
          <Button icon={Download} onClick={() => setDialog("export")}>
            {t.evaluate.export}
          </Button>
          <IconButton icon={Trash2} label={t.evaluate.remove} onClick={() => setDialog("remove")} />
        </header>
        <div className="pane-body report">
          <p className="muted">
            {t.evaluate.basis(replies.length)} {judge && t.evaluate.judgedBy(judge.model)}
          </p>
          {tab === "figures" ? (
            <>
              <Remarks remarks={view.remarks} />
              <Figures view={view} drill={drill} onDrill={setDrill} />
            </>
          ) : (
            <Diagnoses view={view} onDrill={setDrill} />
          )}
        </div>
      </section>
      {drill && <Behind key={JSON.stringify(drill)} view={view} drill={drill} onClose={() => setDrill(null)} />}
      {dialog === "export" && (
        <SaveDialog
          title={t.evaluate.export}
          stem={`kith-${evaluation}`}
          formats={[format("html"), format("csv"), format("jsonl")]}
          onClose={() => setDialog(null)}
        />
      )}
      {dialog === "remove" && (
        <Confirm
          title={t.evaluate.remove}
          text={t.evaluate.removeText}
          action={t.remove}
          onConfirm={() => remove.mutate({ evaluation })}
          onClose={() => setDialog(null)}
        />
      )}
    </>
  );
}

export function Remarks({ remarks }: { remarks: Remark[] }) {
  const join = (isWarning: boolean) =>
    remarks
      .filter(({ is_warning }) => is_warning === isWarning)
      .map(({ text }) => text)
      .join("\n");
  return (
    <>
      {join(true) && <Notice tone="warning">{join(true)}</Notice>}
      {join(false) && <Notice tone="info">{join(false)}</Notice>}
    </>
  );
}
