import type { ReactNode, SubmitEvent } from "react";
import { isStopped } from "../api/errors";
import { useText } from "../i18n";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Notice } from "./Notice";

interface Props {
  title: string;
  description?: string;
  wide?: boolean;
  action: string;
  /** The mutation that submitting starts. Its failure shows in the dialog. */
  status: { isPending: boolean; error: Error | null };
  isReady: boolean;
  onSubmit: () => void;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({ action, status, isReady, onSubmit, children, ...dialog }: Props) {
  const t = useText();
  function submit(event: SubmitEvent) {
    event.preventDefault();
    onSubmit();
  }
  return (
    <Dialog {...dialog}>
      <form className="dialog-form" onSubmit={submit}>
        {children}
        {status.error && !isStopped(status.error) && <Notice tone="error">{status.error.message}</Notice>}
        <div className="dialog-actions">
          <Button onClick={dialog.onClose}>{t.cancel}</Button>
          <Button type="submit" variant="primary" disabled={!isReady || status.isPending}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
