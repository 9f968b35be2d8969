import type { EvaluationId } from "../../api/generated";
import { labStore } from "../../state/labStore";

/** Null stands for the newest. */
export const useOpenEvaluation = labStore<{ evaluation: EvaluationId | null }>("evaluate", { evaluation: null });

export function openEvaluation(evaluation: EvaluationId): void {
  useOpenEvaluation.setState({ evaluation });
}
