import { useQuery } from "@tanstack/react-query";
import { ChartLine, CopyPlus, FileCog, GitFork, Mic, Pause, Play, Search, StepForward } from "lucide-react";
import { useState } from "react";
import type { RunView } from "../../../api/generated";
import { modelsQuery } from "../../../api/queries";
import { call } from "../../../api/transport";
import { Button, IconButton } from "../../../components/Button";
import { Notice } from "../../../components/Notice";
import { ExportButton } from "../../../components/records/ExportButton";
import { LabelButton } from "../../../components/records/LabelButton";
import { RemoveButton } from "../../../components/records/RemoveButton";
import { SaveDialog } from "../../../components/SaveDialog";
import { useText } from "../../../i18n";
import { translateMessage } from "../../../i18n/errors";
import { useLive } from "../../../live/store";
import { openComposer, togglePanel, type Panel } from "../../../state/place";
import { reuse } from "../composer/store";
import { Status } from "../Status";
import type { Controls } from "../steer/useControls";
import { latestRound } from "../turnNumbers";

interface Props {
  view: RunView;
  controls: Controls;
  panel: Panel | null;
  onSearch: () => void;
  /** A network is forked as a whole, and any other run at a turn. */
  onFork: () => void;
}

export function RunHeader({ view: { summary, plan }, controls, panel, onSearch, onFork }: Props) {
  const t = useText();
  const run = summary.id;
  const [isSavingScenario, setSavingScenario] = useState(false);

  return (
    <header className="pane-header run-header">
      <h1 className="truncate" title={summary.name ?? undefined}>
        {summary.name ?? t.work.thread(run)}
      </h1>
      <span role="status">
        <Status status={summary.status} />
      </span>
      <span className="hint grow truncate">
        {plan.network
          ? t.network.progress(latestRound(summary), summary.rounds)
          : t.work.turns(summary.turns_done, summary.turns_planned)}
      </span>
      <div className="run-tools">
        <IconButton icon={Search} label={t.forum.search.label} onClick={onSearch} />
        <IconButton
          icon={ChartLine}
          label={t.charts.title}
          aria-pressed={panel === "charts"}
          onClick={() => togglePanel("charts")}
        />
        <IconButton
          icon={Mic}
          label={t.steer.interview}
          aria-pressed={panel === "interview"}
          onClick={() => togglePanel("interview")}
        />
        {plan.network && (
          <IconButton icon={GitFork} label={t.fork.network} disabled={summary.turns_done === 0} onClick={onFork} />
        )}
        <IconButton icon={CopyPlus} label={t.forum.reuse} onClick={() => void reuse(plan).then(openComposer)} />
        {!summary.fork && (
          <IconButton icon={FileCog} label={t.forum.saveScenario} onClick={() => setSavingScenario(true)} />
        )}
        <ExportButton
          isIcon
          record={run}
          moreFormats={plan.network ? ["md", "jsonl", "graphml"] : ["md", "jsonl"]}
          disabled={summary.turns_done === 0}
        />
        <LabelButton record={summary} />
        <RemoveButton record={run} disabled={summary.status === "running"} />
      </div>
      {controls.step && <IconButton icon={StepForward} label={t.steer.step} onClick={controls.step} />}
      {controls.pause && (
        <Button icon={Pause} onClick={controls.pause}>
          {t.steer.pause}
        </Button>
      )}
      {controls.resume && (
        <Button variant="primary" icon={Play} onClick={controls.resume}>
          {t.forum.resume}
        </Button>
      )}
      {isSavingScenario && (
        <SaveDialog
          title={t.forum.saveScenario}
          stem={`kith-${run}`}
          formats={[{ label: "JSON", extension: "json", write: (path) => call("save_scenario", { run, path }) }]}
          onClose={() => setSavingScenario(false)}
        />
      )}
    </header>
  );
}

/** What broke off a run and the way on if its model is gone, or else what a pause did to unfinished replies. */
export function Interrupted({ view: { summary }, controls }: Pick<Props, "view" | "controls">) {
  const { forum } = useText();
  const actor = useQuery(modelsQuery).data?.actor;
  const discarded = useLive(({ runs }) => runs.get(summary.id)?.discarded ?? 0);
  if (summary.error === null) {
    if (discarded === 0 || !controls.resume) return null;
    return (
      <div className="run-interrupted">
        <Notice tone="info">{forum.discarded(discarded)}</Notice>
      </div>
    );
  }
  const failed = summary.status === "failed";
  const move = actor && actor !== summary.model && (
    <Button onClick={() => controls.resumeOn(actor)}>{forum.resumeOn(actor)}</Button>
  );
  return (
    <div className="run-interrupted">
      <Notice tone={failed ? "error" : "warning"} actions={move}>
        <p>{forum.interrupted[failed ? "failed" : "paused"]}</p>
        <strong>{translateMessage(summary.error)}</strong>
      </Notice>
    </div>
  );
}
