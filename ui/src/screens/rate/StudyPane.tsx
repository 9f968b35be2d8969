import { Download, Eye, FileDown, FileUp, Trash2 } from "lucide-react";
import { useState, type SubmitEvent } from "react";
import type { StudySummary } from "../../api/generated";
import { refresh, useCommand } from "../../api/queries";
import { call } from "../../api/transport";
import { Button, IconButton } from "../../components/Button";
import { Confirm } from "../../components/Dialog";
import { Input } from "../../components/Field";
import { useReportFormat } from "../../components/records/ExportButton";
import { SaveDialog } from "../../components/SaveDialog";
import { useText } from "../../i18n";
import { AnswersDialog, PageDialog } from "./Colleagues";
import { RaterLinks } from "./RaterLinks";
import { StudyResults } from "./StudyResults";
import { useRating } from "./store";
import { TooFewItemsIn } from "./TooFewItems";
import { LeftUnsaved } from "./Unsaved";
import "./rate.css";

export function StudyPane({ summary, opensOnResults }: { summary: StudySummary; opensOnResults: boolean }) {
  const { id: study, name, task, items, raters } = summary;
  const t = useText();
  const [rater, setRater] = useState(useRating.getState().rater);
  const [dialog, setDialog] = useState<"page" | "answers" | "export" | "remove" | null>(null);
  const [showsResults, setShowsResults] = useState(opensOnResults);
  const remove = useCommand("remove_study", { onSuccess: () => refresh("list_studies") });
  const close = () => setDialog(null);
  const sit = (rater: string) => useRating.setState({ study, rater, isSitting: true });
  function submit(event: SubmitEvent) {
    event.preventDefault();
    sit(rater.trim());
  }
  const format = useReportFormat(study);
  const ratings = (extension: "csv" | "jsonl") => ({ ...format(extension), label: t.rate.formats[extension] });
  const rewrites = {
    label: t.rate.formats.rewrites,
    extension: "jsonl",
    write: (path: string) => call("save_rewrites", { study, path }),
  };
  return (
    <section className="study pane grow" aria-label={name}>
      <header className="pane-header">
        <h2 className="grow truncate">{name}</h2>
        <Button icon={Download} disabled={raters.length === 0} onClick={() => setDialog("export")}>
          {t.evaluate.export}
        </Button>
        <IconButton icon={Trash2} label={t.rate.remove} onClick={() => setDialog("remove")} />
      </header>
      <div className="pane-body report">
        <LeftUnsaved study={study} />
        <TooFewItemsIn study={summary} />
        <section className="card">
          <h3>
            {t.desk.tasks[task]} <span className="hint">· {t.rate.items(items)}</span>
          </h3>
          <p className="muted">{t.rate.blind}</p>
          <form className="row" onSubmit={submit}>
            <Input
              name="rater"
              maxLength={60}
              aria-label={t.rate.yourName}
              placeholder={t.rate.yourName}
              value={rater}
              onValue={setRater}
            />
            <Button type="submit" variant="primary" disabled={!rater.trim()}>
              {t.rate.start}
            </Button>
          </form>
        </section>
        <section className="card">
          <header className="row">
            <h3 className="grow">{t.rate.raters}</h3>
            <Button icon={FileDown} onClick={() => setDialog("page")}>
              {t.rate.page}
            </Button>
            <Button icon={FileUp} onClick={() => setDialog("answers")}>
              {t.rate.answers}
            </Button>
          </header>
          {raters.length === 0 && <p className="muted">{t.rate.noRaters}</p>}
          {raters.map(({ name, scripted, done }) => (
            <div key={name} className="row rater">
              <strong className="truncate">{name}</strong>
              {scripted && <span className="chip chip-warning">{t.rate.scripted}</span>}
              <span className="hint grow">{t.desk.progress(done, items)}</span>
              <div className="bar" aria-hidden>
                <span style={{ width: `${(100 * done) / items}%` }} />
              </div>
              <Button variant="quiet" onClick={() => sit(name)}>
                {done < items ? t.rate.resume : t.rate.review}
              </Button>
            </div>
          ))}
        </section>
        <RaterLinks study={study} />
        {showsResults ? (
          <StudyResults study={study} raters={raters} />
        ) : (
          raters.length > 0 && (
            <div className="row">
              <Button icon={Eye} onClick={() => setShowsResults(true)}>
                {t.rate.showResults}
              </Button>
              <p className="hint">{t.rate.unblinds}</p>
            </div>
          )
        )}
      </div>
      {dialog === "page" && <PageDialog study={study} onClose={close} />}
      {dialog === "answers" && <AnswersDialog onClose={close} />}
      {dialog === "export" && (
        <SaveDialog
          title={t.evaluate.export}
          stem={`kith-${study}`}
          formats={[format("html"), ratings("csv"), ratings("jsonl"), rewrites]}
          onClose={close}
        />
      )}
      {dialog === "remove" && (
        <Confirm
          title={t.rate.remove}
          text={t.rate.removeText}
          action={t.remove}
          onConfirm={() => remove.mutate({ study })}
          onClose={close}
        />
      )}
    </section>
  );
}
