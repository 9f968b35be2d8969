import { useMutation } from "@tanstack/react-query";
import type { LabelChange, RecordId } from "../../api/generated";
import { refresh } from "../../api/queries";
import { call } from "../../api/transport";

/** Changes how a run, a survey or a message test is listed, and shows that wherever it is. */
export function useRelabel(record: RecordId, { showsError = false } = {}) {
  return useMutation({
    mutationFn: async (changes: LabelChange[]) => {
      for (const change of changes) await call("relabel", { record, change });
    },
    onSettled: () =>
      refresh(
        "list_runs",
        "find_runs",
        "open_run",
        "list_surveys",
        "open_survey",
        "list_message_tests",
        "open_message_test",
      ),
    meta: { showsError },
  });
}
