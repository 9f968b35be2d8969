import type { RunSummary } from "../../api/generated";
import { queryClient, refresh, runsQuery } from "../../api/queries";
import { openRun } from "../../state/place";

/** Opens a run that has just started, without waiting for the list to be fetched again. */
export function showStarted(run: RunSummary): void {
  queryClient.setQueryData(runsQuery.queryKey, (runs = []) =>
    runs.some(({ id }) => id === run.id) ? runs : [run, ...runs],
  );
  refresh("list_runs", "list_people");
  openRun(run.id);
}
