import { Download } from "lucide-react";
import { useState } from "react";
import type { RecordId } from "../../api/generated";
import { call } from "../../api/transport";
import { useLanguage, useText } from "../../i18n";
import { Button, IconButton } from "../Button";
import { SaveDialog } from "../SaveDialog";

type Extension = "html" | "csv" | "md" | "jsonl" | "graphml";

interface Props {
  record: RecordId;
  /** The attribute by which the report is split. */
  by?: string | null;
  /** Besides the report and the CSV. */
  moreFormats?: Extension[];
  isIcon?: boolean;
  disabled?: boolean;
}

/** Makes a `SaveDialog`'s formats for a record, in the window's language. */
export function useReportFormat(record: RecordId, by: string | null = null) {
  const { records } = useText();
  const language = useLanguage();
  return (extension: Extension) => ({
    label: records.formats[extension],
    extension,
    write: (path: string) => call("save_report", { record, shown: { by, language }, path }),
  });
}

export function ExportButton({ record, by, moreFormats = [], isIcon, disabled }: Props) {
  const { records } = useText();
  const [isOpen, setOpen] = useState(false);
  const format = useReportFormat(record, by);
  const button = { icon: Download, disabled, onClick: () => setOpen(true) };
  return (
    <>
      {isIcon ? <IconButton {...button} label={records.export} /> : <Button {...button}>{records.export}</Button>}
      {isOpen && (
        <SaveDialog
          title={records.export}
          description={by ? records.splitBy(by) : undefined}
          stem={`kith-${record}`}
          formats={[format("html"), format("csv"), ...moreFormats.map(format)]}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
