import { X } from "lucide-react";
import { useCommand } from "../api/queries";
import { useText } from "../i18n";
import { formatBytes, formatPercent } from "../lib/format";
import { secondsLeft } from "../live/pace";
import type { Work } from "../live/reducer";
import { useLive } from "../live/store";
import { IconButton } from "./Button";

/** What a background task is doing, how far it is, how long it has left, and a way to cancel it. */
export function WorkProgress({ work: { task, progress, samples } }: { work: Work }) {
  const t = useText();
  const cancel = useCommand("cancel");
  const run = useLive((live) => (task.kind === "run" ? live.runs.get(task.run)?.summary : null));

  const subject = progress?.model ?? ("run" in task ? t.work.thread(task.run) : task.model);
  const doing = progress ? t.work.stages[progress.stage] : t.work.tasks[task.kind];
  const { done, total } = progress ?? { done: run?.turns_done ?? 0, total: run?.turns_planned ?? 0 };
  const left = secondsLeft(samples, total);

  function amount(): string {
    if (!progress) return total > 0 ? t.work.turns(done, total) : "";
    if (progress.stage !== "download") return total > 0 ? formatPercent(done / total) : "";
    return total > 0 ? t.work.amount(formatBytes(done), formatBytes(total)) : formatBytes(done);
  }

  return (
    <div className="work">
      <div className="work-title" title={subject}>
        <strong>{doing}</strong> <span className="truncate">{subject}</span>
      </div>
      <IconButton icon={X} label={t.work.cancel(subject)} onClick={() => cancel.mutate({ task })} />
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
