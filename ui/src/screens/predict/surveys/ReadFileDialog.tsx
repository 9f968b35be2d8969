import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { pickFile } from "../../../api/transport";
import { FormDialog } from "../../../components/FormDialog";
import { PathField } from "../../../components/PathField";
import { useText } from "../../../i18n";

interface Props {
  title: string;
  description: string;
  label: string;
  hint?: string;
  action: string;
  read: (path: string) => Promise<void>;
  onClose: () => void;
}

/** Asks for a file, and stays open with the reason if that cannot be read. */
export function ReadFileDialog({ label, hint, read, ...dialog }: Props) {
  const { predict } = useText();
  const [path, setPath] = useState("");
  const reading = useMutation({ mutationFn: read, onSuccess: dialog.onClose, meta: { showsError: true } });
  return (
    <FormDialog {...dialog} status={reading} isReady={path.trim() !== ""} onSubmit={() => reading.mutate(path.trim())}>
      <PathField label={label} hint={hint} value={path} onValue={setPath} pickers={[[predict.pickFile, pickFile]]} />
    </FormDialog>
  );
}
