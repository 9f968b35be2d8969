import * as Radix from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { useText } from "../i18n";
import { Button, IconButton } from "./Button";

interface DialogProps {
  title: string;
  description?: string;
  /** "full" has a fixed height too, for two columns that scroll. */
  wide?: boolean | "full";
  /** Without it, the dialog cannot be closed. */
  onClose?: () => void;
  children: ReactNode;
}

/** A modal dialog that is open while it is rendered. Focus starts on its `data-autofocus` element, if any. */
export function Dialog({ title, description, wide = false, onClose, children }: DialogProps) {
  const t = useText();
  const content = useRef<HTMLDivElement>(null);
  const [opener] = useState(() => document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        {/* Radix's own overlay injects a style element, which the content security policy forbids. */}
        <div className="backdrop" />
        <Radix.Content
          ref={content}
          className="dialog"
          data-wide={wide}
          {...(description ? {} : { "aria-describedby": undefined })}
          onOpenAutoFocus={() => content.current?.querySelector<HTMLElement>("[data-autofocus]")?.focus()}
          onEscapeKeyDown={(event) => {
            // A field's open list closes first.
            if (content.current?.querySelector(".person-matches")) event.preventDefault();
          }}
          onCloseAutoFocus={() => {
            if (opener instanceof HTMLElement) opener.focus();
          }}
        >
          <Radix.Title>{title}</Radix.Title>
          {description && <Radix.Description className="muted">{description}</Radix.Description>}
          {children}
          {onClose && (
            <div className="dialog-close">
              <IconButton icon={X} label={t.close} onClick={onClose} />
            </div>
          )}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface ConfirmProps {
  title: string;
  text: string;
  action: string;
  onConfirm: () => void;
  onClose: () => void;
  children?: ReactNode;
}

export function Confirm({ title, text, action, onConfirm, onClose, children }: ConfirmProps) {
  const t = useText();
  const confirm = () => {
    onClose();
    onConfirm();
  };
  return (
    <Dialog title={title} description={text} onClose={onClose}>
      {children}
      <div className="dialog-actions">
        <Button onClick={onClose}>{t.cancel}</Button>
        <Button variant="danger" onClick={confirm}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}
