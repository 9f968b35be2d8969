import type { StudyId } from "../../api/generated";
import { labStore } from "../../state/labStore";

interface Rating {
  /** Null stands for the newest. */
  study: StudyId | null;
  /** The name last rated under. */
  rater: string;
  isSitting: boolean;
  /** The address that the last rater's link was made with, unless that was the usual one. */
  server: string | null;
}

export const useRating = labStore<Rating>("rate", { study: null, rater: "", isSitting: false, server: null });

export function openStudy(study: StudyId): void {
  useRating.setState({ study, isSitting: false });
}
