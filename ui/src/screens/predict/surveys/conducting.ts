import { create } from "zustand";
import { isStopped } from "../../../api/errors";
import type { SurveyId, SurveySummary } from "../../../api/generated";
import { query, queryClient, refresh } from "../../../api/queries";
import { call } from "../../../api/transport";
import { useWork } from "../../../live/store";
import { notify } from "../../../state/toasts";
import { usePredictForm } from "../store";

/** How often a survey under way is read again. */
export const REFRESH_MS = 3000;

interface Conducting {
  /** The survey that this window is asking. */
  survey: SurveyId | null;
  /** What the lab said when a survey was set up or given real answers. It does not keep that. */
  warnings: Partial<Record<SurveyId, string[]>>;
}

export const useConducting = create<Conducting>(() => ({ survey: null, warnings: {} }));

/** A second survey would take the place of the one under way. */
export function useIsSurveying(): boolean {
  const isAsking = useConducting(({ survey }) => survey !== null);
  return useWork({ kind: "job", job: "survey" }) !== undefined || isAsking;
}

export function keepWarnings(survey: SurveyId, own: string[]): void {
  useConducting.setState(({ warnings }) => ({ warnings: { ...warnings, [survey]: own } }));
}

/** Gets the answers that a survey lacks, wherever the user goes meanwhile. */
export async function conduct(survey: SurveyId): Promise<void> {
  useConducting.setState({ survey });
  try {
    await call("conduct_survey", { survey });
  } catch (error) {
    if (error instanceof Error && !isStopped(error)) notify("error", error.message);
  }
  refresh("open_survey");
  await queryClient.invalidateQueries({ queryKey: ["list_surveys"] });
  useConducting.setState({ survey: null });
}

/** Opens a survey that has just been set up, and starts asking. */
export function begin([summary, warnings]: [SurveySummary, string[]]): void {
  queryClient.setQueryData(query("list_surveys", { removed: false }).queryKey, (surveys = []) =>
    surveys.some(({ id }) => id === summary.id) ? surveys : [summary, ...surveys],
  );
  keepWarnings(summary.id, warnings);
  usePredictForm.setState({ survey: summary.id });
  void conduct(summary.id);
}
