import { X } from "lucide-react";
import type { Job } from "../api/generated";
import { useCommand } from "../api/queries";
import { useText } from "../i18n";
import { formatBytes, formatPercent } from "../lib/format";
import { secondsLeft } from "../live/pace";
import type { Work } from "../live/reducer";
import { useLive, useWork } from "../live/store";
import { IconButton } from "./Button";

/** The lab calls its helper models by these words, in any language. */
const ENCODERS = new Map<string | undefined, "embedder" | "inference">([
  ["sentence embedder", "embedder"],
  ["inference model", "inference"],
]);

/** What a background task is doing, how far it is, how long it has left, and a way to cancel it. */
export function WorkProgress({ work: { task, progress, samples } }: { work: Work }) {
  const t = useText();
  const cancel = useCommand("cancel");
  const run = useLive((live) => (task.kind === "run" ? live.runs.get(task.run)?.summary : null));

  const encoder = ENCODERS.get(progress?.model);
  const model = encoder ? t.work.encoders[encoder] : progress?.model;
  const subject = model ?? ("run" in task ? t.work.thread(task.run) : "model" in task ? task.model : "");
  const doing = progress ? t.work.stages[progress.stage] : t.work.tasks[task.kind === "job" ? task.job : task.kind];
  const { done, total } = progress ?? { done: run?.turns_done ?? 0, total: run?.turns_planned ?? 0 };
  const left = secondsLeft(samples, total);

  function amount(): string {
    if (!progress && run?.mode === "network") return formatPercent(done / total);
    if (!progress) return total > 0 ? t.work.turns(done, total) : "";
    if (progress.stage !== "download" && progress.stage !== "read") return total > 0 ? formatPercent(done / total) : "";
    return total > 0 ? t.work.amount(formatBytes(done), formatBytes(total)) : formatBytes(done);
  }

  return (
    <div className="work">
      <div className="work-title" title={subject}>
        <strong>{doing}</strong> <span className="clamp">{subject}</span>
      </div>
      <IconButton icon={X} label={t.work.cancel(subject || doing)} onClick={() => cancel.mutate({ task })} />
      <div
        className="bar"
        role="progressbar"
        aria-label={`${doing} ${subject}`}
        aria-valuenow={total > 0 ? Math.round((100 * done) / total) : undefined}
      >
        <span style={total > 0 ? { width: `${(100 * done) / total}%` } : undefined} />
      </div>
      <div className="work-detail">
        <span>{amount()}</span>
        {left !== null && <span>{t.timeLeft(left)}</span>}
      </div>
    </div>
  );
}

/** The progress of a job, while it has any. */
export function JobProgress({ job }: { job: Job }) {
  const work = useWork({ kind: "job", job });
  return work?.progress ? <WorkProgress work={work} /> : null;
}
