import { useMutation } from "@tanstack/react-query";
import { pickDestination } from "../api/transport";
import { useText } from "../i18n";
import { notify } from "../state/toasts";

/** Asks where a file should go, has `write` put it there, and says so. */
export function useSaveAs(name: string, kind: string, write: (path: string) => Promise<unknown>) {
  const t = useText();
  return useMutation({
    mutationFn: async () => {
      const path = await pickDestination(name, { name: kind, extensions: [name.slice(name.lastIndexOf(".") + 1)] });
      if (path === null) return;
      await write(path);
      notify("done", t.forum.exported(path));
    },
  });
}
