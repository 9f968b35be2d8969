import { queryClient, refresh, useCommand } from "../../../api/queries";
import { openPanel } from "./store";
import { panelsQuery } from "./usePanels";

/** Saves a panel and opens it. The caller shows a failure. */
export function useSavePanel(onSaved: () => void) {
  return useCommand("save_panel", {
    showsError: true,
    onSuccess: (saved, { replaces }) => {
      // At once, or the gallery would show everybody until the list is read again.
      queryClient.setQueryData(panelsQuery.queryKey, (panels = []) =>
        replaces === null ? [...panels, saved] : panels.map((panel) => (panel.name === replaces ? saved : panel)),
      );
      refresh("list_panels");
      openPanel(saved.name);
      onSaved();
    },
  });
}
