import { SendHorizontal } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";
import { Button } from "../../../components/Button";
import { TextArea } from "../../../components/Field";

interface Props {
  name: string;
  placeholder: string;
  action: string;
  text: string;
  busy: boolean;
  onText: (text: string) => void;
  onSend: () => void;
  /** Goes above the text. */
  children?: ReactNode;
}

/** A footer to write in. Enter sends, and Shift with Enter breaks the line. */
export function SendBox({ name, placeholder, action, text, busy, onText, onSend, children }: Props) {
  const ready = text.trim() !== "" && !busy;
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (ready) onSend();
  }
  return (
    <footer className="pane-footer">
      <div className="column send-box">
        {children}
        <div className="row">
          <div className="grow">
            <TextArea
              name={name}
              aria-label={placeholder}
              placeholder={placeholder}
              value={text}
              onValue={onText}
              onKeyDown={onKeyDown}
            />
          </div>
          <Button icon={SendHorizontal} disabled={!ready} onClick={onSend}>
            {action}
          </Button>
        </div>
      </div>
    </footer>
  );
}
