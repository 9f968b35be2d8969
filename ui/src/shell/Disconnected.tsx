import { useDisconnected } from "../api/browser/events";
import { Notice } from "../components/Notice";
import { useText } from "../i18n";

/** Says that what is on show may be out of date. */
export function Disconnected() {
  const { browser } = useText();
  if (!useDisconnected()) return null;
  return (
    <div className="disconnected">
      <Notice tone="warning">
        <strong>{browser.disconnected}</strong>
        <p>{browser.reconnecting}</p>
      </Notice>
    </div>
  );
}
