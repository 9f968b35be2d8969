import { X } from "lucide-react";
import { Button, IconButton } from "../components/Button";
import { Notice } from "../components/Notice";
import { useText } from "../i18n";
import { dismiss, useToasts } from "../state/toasts";

export function Toasts() {
  const t = useText();
  const toasts = useToasts((state) => state.toasts);
  return (
    <div className="toasts">
      {toasts.map((toast) => (
        <Notice
          key={toast.text}
          tone={toast.tone === "error" ? "error" : "info"}
          actions={
            <>
              {toast.action && (
                <Button
                  variant="quiet"
                  onClick={() => {
                    dismiss(toast);
                    toast.action?.run();
                  }}
                >
                  {toast.action.label}
                </Button>
              )}
              <IconButton icon={X} label={t.close} onClick={() => dismiss(toast)} />
            </>
          }
        >
          {toast.text}
        </Notice>
      ))}
    </div>
  );
}
