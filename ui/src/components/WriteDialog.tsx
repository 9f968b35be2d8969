import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { call, IN_BROWSER } from "../api/transport";
import { useText } from "../i18n";
import { notify } from "../state/toasts";
import { Button } from "./Button";
import { FormDialog } from "./FormDialog";
import { Notice } from "./Notice";

interface Props {
  title: string;
  description?: string;
  action: string;
  path: string;
  /** The path that the system's dialog last gave. That dialog has asked about it already. */
  picked: string | null;
  write: (path: string) => Promise<unknown>;
  isReady: boolean;
  onClose: () => void;
  children: ReactNode;
}

/**
 * A form that writes a file. The lab replaces whatever is there, so every path for it goes through this question.
 * A download replaces nothing.
 */
export function WriteDialog({ path, picked, write, isReady, children, ...dialog }: Props) {
  const t = useText();
  const save = useMutation({
    mutationFn: async ({ path, mayReplace }: { path: string; mayReplace: boolean }) => {
      if (!IN_BROWSER && !mayReplace && (await call("is_file", { path }))) return "taken";
      await write(path);
      notify("done", IN_BROWSER ? t.browser.downloaded(path) : t.forum.exported(path));
      dialog.onClose();
      return "written";
    },
    meta: { showsError: true },
  });
  const isTaken = save.data === "taken" && save.variables.path === path;
  const replace = (
    <Button variant="danger" disabled={!isReady} onClick={() => save.mutate({ path, mayReplace: true })}>
      {t.replace}
    </Button>
  );
  return (
    <FormDialog
      {...dialog}
      action={IN_BROWSER ? t.browser.download : dialog.action}
      status={save}
      isReady={isReady && !isTaken}
      onSubmit={() => save.mutate({ path, mayReplace: path === picked })}
    >
      {children}
      {isTaken && (
        <Notice tone="warning" actions={replace}>
          {t.fileExists(path.split(/[\\/]/).at(-1) ?? path)}
        </Notice>
      )}
    </FormDialog>
  );
}
