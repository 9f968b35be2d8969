import { PencilLine } from "lucide-react";
import { useState } from "react";
import type { LabelChange, RecordId } from "../../api/generated";
import { useText } from "../../i18n";
import { IconButton } from "../Button";
import { Field, TextArea, TextField } from "../Field";
import { FormDialog } from "../FormDialog";
import { useRelabel } from "./useRelabel";

interface Labelled {
  id: RecordId;
  name: string | null;
  note: string;
}

/** Opens the dialog that renames a record and edits its note. */
export function LabelButton({ record }: { record: Labelled }) {
  const { records } = useText();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={PencilLine} label={records.label} onClick={() => setOpen(true)} />
      {isOpen && <LabelDialog record={record} onClose={() => setOpen(false)} />}
    </>
  );
}

function LabelDialog({ record, onClose }: { record: Labelled; onClose: () => void }) {
  const t = useText();
  const [name, setName] = useState(record.name ?? "");
  const [note, setNote] = useState(record.note);
  const relabel = useRelabel(record.id, { showsError: true });
  function save() {
    const changes: LabelChange[] = [];
    if (name !== (record.name ?? "")) changes.push({ kind: "name", name });
    if (note !== record.note) changes.push({ kind: "note", note });
    relabel.mutate(changes, { onSuccess: onClose });
  }
  return (
    <FormDialog title={t.records.labelTitle} action={t.save} status={relabel} isReady onSubmit={save} onClose={onClose}>
      <TextField
        data-autofocus
        name="record-name"
        label={t.records.name}
        hint={t.records.nameHint}
        value={name}
        onValue={setName}
      />
      <Field label={t.records.note}>
        {(control) => <TextArea {...control} name="record-note" rows={3} value={note} onValue={setNote} />}
      </Field>
    </FormDialog>
  );
}
