import type { RunStatus } from "../../api/generated";
import { useText } from "../../i18n";

export function Status({ status }: { status: RunStatus }) {
  const t = useText();
  return (
    <span className="status" data-status={status}>
      {t.forum.statuses[status]}
    </span>
  );
}
