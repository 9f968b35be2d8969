import { StickyNote } from "lucide-react";
import { useText } from "../../i18n";

/** The user's note on a record, as a strip under its header. */
export function RecordNote({ note }: { note: string }) {
  const { records } = useText();
  if (!note) return null;
  return (
    // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it may scroll, and the keyboard must reach it then
    <div className="record-note" role="note" aria-label={records.note} tabIndex={0}>
      <StickyNote aria-hidden />
      <p className="prose grow" dir="auto">
        {note}
      </p>
    </div>
  );
}
