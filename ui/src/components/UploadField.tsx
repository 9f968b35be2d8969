import { useMutation } from "@tanstack/react-query";
import { FileCheck, FileUp, X } from "lucide-react";
import { useState, type DragEvent } from "react";
import { carriesFiles, dropped } from "../api/browser/choosing";
import { upload, useUploads } from "../api/browser/uploads";
import { isStopped } from "../api/errors";
import { withLabError } from "../api/transport";
import { useText } from "../i18n";
import { shownPath } from "../lib/paths";
import { Button, IconButton } from "./Button";
import { Field } from "./Field";
import type { PathProps } from "./PathField";
import { UploadProgress } from "./UploadProgress";

/** In a browser, where no path can be typed: a file or folder that is chosen or dropped, and then uploaded. */
export function UploadField({ label, hint, error, name = "path", value, onValue, pickers }: PathProps) {
  const t = useText();
  const [hovers, setHovers] = useState(false);
  const pick = useMutation({
    mutationFn: (picker: () => Promise<string | null>) => picker(),
    onSuccess: (path) => path !== null && onValue(path),
    meta: { showsError: true },
  });
  const underWay = useUploads(({ uploads }) => pick.isPending && uploads.at(-1));
  function drop(event: DragEvent) {
    if (!carriesFiles(event.dataTransfer)) return;
    event.preventDefault();
    setHovers(false);
    const all = dropped(event.dataTransfer);
    pick.mutate(() => withLabError(all.then(([first]) => (first ? upload(first) : null))));
  }
  const failure = pick.error && !isStopped(pick.error) ? pick.error.message : error;
  return (
    <Field label={label} hint={hint} error={failure}>
      {(control) => (
        <div
          className="upload-field row"
          data-takes-drops={name}
          data-hovers={hovers}
          onDragOver={({ dataTransfer }) => setHovers(carriesFiles(dataTransfer))}
          onDragLeave={() => setHovers(false)}
          onDrop={drop}
        >
          {underWay ? (
            <UploadProgress upload={underWay} />
          ) : (
            <>
              {value ? <FileCheck aria-hidden /> : <FileUp aria-hidden />}
              <output {...control} className={`grow truncate ${value ? "" : "muted"}`} name={name}>
                {value ? shownPath(value) : t.browser.dropHere}
              </output>
              {value && <IconButton icon={X} label={t.clear(label)} onClick={() => onValue("")} />}
              {pickers.map(([text, picker], index) => (
                <Button key={text} data-autofocus={index === 0 || undefined} onClick={() => pick.mutate(picker)}>
                  {text}
                </Button>
              ))}
            </>
          )}
        </div>
      )}
    </Field>
  );
}
