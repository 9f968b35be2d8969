import { X } from "lucide-react";
import type { Upload } from "../api/browser/uploads";
import { useText } from "../i18n";
import { formatBytes } from "../lib/format";
import { IconButton } from "./Button";

export function UploadProgress({ upload: { name, done, total, cancel } }: { upload: Upload }) {
  const { browser, work } = useText();
  const percent = total > 0 ? Math.round((100 * done) / total) : 0;
  return (
    <div className="work upload">
      <div className="work-title" title={name}>
        <strong>{browser.uploading}</strong> <span className="clamp">{name}</span>
      </div>
      <IconButton icon={X} label={work.cancel(name)} onClick={cancel} />
      <div className="bar" role="progressbar" aria-label={`${browser.uploading} ${name}`} aria-valuenow={percent}>
        <span style={{ width: `${percent}%` }} />
      </div>
      <div className="work-detail">{work.amount(formatBytes(done), formatBytes(total))}</div>
    </div>
  );
}
