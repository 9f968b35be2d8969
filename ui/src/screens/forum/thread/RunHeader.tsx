import { useMutation, useQuery } from "@tanstack/react-query";
import { CopyPlus, Download, Play, Square } from "lucide-react";
import type { RunSummary, RunView } from "../../../api/generated";
import { modelsQuery, refresh, useCommand } from "../../../api/queries";
import { call, pickDestination } from "../../../api/transport";
import { Button, IconButton } from "../../../components/Button";
import { Notice } from "../../../components/Notice";
import { useText } from "../../../i18n";
import { openComposer } from "../../../state/place";
import { notify } from "../../../state/toasts";
import { fromPlan } from "../composer/form";
import { change } from "../composer/store";
import { Status } from "../Status";

interface Props {
  view: RunView;
  onStop: () => void;
  escapeStops: boolean;
}

export function RunHeader({ view: { summary, plan }, onStop, escapeStops }: Props) {
  const t = useText();
  const exportRun = useMutation({
    mutationFn: async () => {
      const path = await pickDestination(`kith-${summary.id}.jsonl`, { name: "JSON Lines", extensions: ["jsonl"] });
      if (path === null) return;
      await call("export_run", { run: summary.id, path });
      notify("done", t.forum.exported(path));
    },
  });
  const reuse = () => {
    change(fromPlan(plan));
    openComposer();
  };

  return (
    <header className="pane-header">
      <h1>{t.work.thread(summary.id)}</h1>
      <span role="status">
        <Status status={summary.status} />
      </span>
      <span className="hint grow truncate">{t.work.turns(summary.turns_done, summary.turns_planned)}</span>
      <IconButton icon={CopyPlus} label={t.forum.reuse} onClick={reuse} />
      <IconButton
        icon={Download}
        label={t.forum.export}
        disabled={summary.turns_done === 0 || exportRun.isPending}
        onClick={() => exportRun.mutate()}
      />
      {summary.status === "running" && (
        <Button icon={Square} keys={escapeStops ? "Esc" : undefined} onClick={onStop}>
          {t.forum.stop}
        </Button>
      )}
    </header>
  );
}

/** Why a run is short of its end, and the way on. */
export function Interrupted({ summary: { id, status, error, model } }: { summary: RunSummary }) {
  const { forum } = useText();
  const resume = useCommand("resume_run", { onSuccess: () => refresh("list_runs", "open_run") });
  const actor = useQuery(modelsQuery).data?.actor;
  if (status === "running" || status === "finished") return null;
  const action = (
    <>
      {status !== "stopped" && actor && actor !== model && (
        <Button disabled={resume.isPending} onClick={() => resume.mutate({ run: id, model: actor })}>
          {forum.resumeOn(actor)}
        </Button>
      )}
      <Button
        variant="primary"
        icon={Play}
        disabled={resume.isPending}
        onClick={() => resume.mutate({ run: id, model: null })}
      >
        {forum.resume}
      </Button>
    </>
  );
  return (
    <div className="run-interrupted">
      <Notice tone={({ stopped: "info", paused: "warning", failed: "error" } as const)[status]} actions={action}>
        <p>{forum.interrupted[status]}</p>
        {error && <strong>{error}</strong>}
      </Notice>
    </div>
  );
}
