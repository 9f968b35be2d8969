import { Trash2 } from "lucide-react";
import type { RecordId } from "../../api/generated";
import { useText } from "../../i18n";
import { notify } from "../../state/toasts";
import { IconButton } from "../Button";
import { useRelabel } from "./useRelabel";

/** It asks no question, because the toast and the bin both bring the record back. */
export function RemoveButton({ record, disabled = false }: { record: RecordId; disabled?: boolean }) {
  const { records } = useText();
  const relabel = useRelabel(record);
  const undo = { label: records.undo, run: () => relabel.mutate([{ kind: "restore" }]) };
  // The button may be gone before `mutate` would call back. A failure has its own toast.
  const remove = () =>
    relabel.mutateAsync([{ kind: "remove" }]).then(
      () => notify("done", records.removed(record), undo),
      () => undefined,
    );
  return (
    <IconButton
      icon={Trash2}
      label={records.remove}
      disabled={disabled || relabel.isPending}
      onClick={() => void remove()}
    />
  );
}
