import type { RunSummary } from "../../../api/generated";
import { refresh, useCommand } from "../../../api/queries";

/** What can be done to a run now. */
export interface Controls {
  pause?: () => void;
  resume?: () => void;
  step?: () => void;
  /** Null stays on the run's model. */
  resumeOn: (model: string | null) => void;
}

export function useControls(summary: RunSummary | undefined): Controls {
  const onSuccess = () => refresh("list_runs", "open_run");
  const pausing = useCommand("pause_run", { onSuccess });
  const resuming = useCommand("resume_run", { onSuccess });
  const play = (model: string | null, turns: number | null) => {
    if (summary && !resuming.isPending) resuming.mutate({ run: summary.id, model, turns });
  };
  const resumeOn = (model: string | null) => play(model, null);
  if (!summary || summary.status === "finished") return { resumeOn };
  if (summary.status === "running") return { resumeOn, pause: () => pausing.mutate({ run: summary.id }) };
  return { resumeOn, resume: () => play(null, null), step: () => play(null, 1) };
}
