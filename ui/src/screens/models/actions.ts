import type { Models } from "../../api/generated";
import { modelsQuery, queryClient, refresh, useCommand } from "../../api/queries";
import { useLive } from "../../live/store";
import { reduce } from "../../live/reducer";

export function showModels(models: Models): void {
  queryClient.setQueryData(modelsQuery.queryKey, models);
  refresh("preflight", "preflight_example");
}

export function refreshSearch(): void {
  refresh("search_provider", "preflight", "preflight_scenario");
}

/** Starts a download or a measurement. It shows as work from the click, before its first event. */
export function useModelTask(kind: "download" | "bench", model: string) {
  const task = { kind, model };
  const command = useCommand(`${kind}_model`, {
    onError: () => useLive.setState((live) => reduce(live, { kind: "ended", task, error: null }, performance.now())),
  });
  return () => {
    useLive.setState((live) => reduce(live, { kind: "ready", task }, performance.now()));
    command.mutate({ name: model });
  };
}
