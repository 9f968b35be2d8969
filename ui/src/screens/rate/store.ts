import type { StudyId } from "../../api/generated";
import { labStore } from "../../state/labStore";

interface Rating {
  /** Null stands for the newest. */
  study: StudyId | null;
  /** The name last rated under. */
  rater: string;
  isSitting: boolean;
}

export const useRating = labStore<Rating>("rate", { study: null, rater: "", isSitting: false });

export function openStudy(study: StudyId): void {
  useRating.setState({ study, isSitting: false });
}
