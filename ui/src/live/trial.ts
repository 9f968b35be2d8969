import { create } from "zustand";
import type { Draft, Event } from "../api/generated";

/** What each seat of the trial under way has written so far. */
export const useTrialDrafts = create<Partial<Record<number, Draft>>>(() => ({}));

export function hearTrial(event: Event): void {
  if (event.kind === "trial") useTrialDrafts.setState({ [event.seat]: event.draft });
  if (event.kind === "ended" && event.task.kind === "job" && event.task.job === "trial")
    useTrialDrafts.setState({}, true);
}
