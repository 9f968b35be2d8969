import { useQuery } from "@tanstack/react-query";
import { FileUp } from "lucide-react";
import { useState } from "react";
import { isStopped } from "../../api/errors";
import type { ImportRequest, ReadOptions } from "../../api/generated";
import { query, refresh, useCommand } from "../../api/queries";
import { pickFile, pickFolder } from "../../api/transport";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Checkbox, TextField } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { PathField } from "../../components/PathField";
import { Pending, Placeholder } from "../../components/Placeholder";
import { JobProgress } from "../../components/WorkProgress";
import { useText } from "../../i18n";
import { translateMessage } from "../../i18n/errors";
import { useDebounced } from "../../lib/useDebounced";
import { notify } from "../../state/toasts";
import { nameFromPath } from "../people/panels/names";
import { counted, FileMapping } from "./FileMapping";
import { Outcome } from "./Outcome";
import { Samples } from "./Samples";
import { nextImport } from "./store";

const WORKED_OUT: ReadOptions = { contents: null, columns: {}, votes: {}, dates: null, sheet: null, paragraphs: null };
const FILES_SHOWN = 20;

export function ImportDialog({ first, waiting }: { first: string; waiting: number }) {
  const t = useText();
  const text = t.imports;
  const [typed, setTyped] = useState(first);
  const path = useDebounced(typed.trim(), 300);
  const [options, setOptions] = useState<Record<string, ReadOptions>>({});
  const [collection, setCollection] = useState("");
  const [keepNames, setKeepNames] = useState(false);
  const [typedPanel, setTypedPanel] = useState<string | null>(null);
  const request: ImportRequest = {
    path,
    options: WORKED_OUT,
    file_options: options,
    collection: null,
    keep_names: keepNames,
    panel: null,
  };
  const preview = useQuery({
    ...query("preview_import", { request }),
    enabled: path !== "",
    placeholderData: (before, asked) => (asked?.meta?.path === path ? before : undefined),
    meta: { path },
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  // The import goes on if the dialog is closed, so its end is told in a toast too.
  const run = useCommand("import_files", {
    onSuccess: (imported) => {
      notify("done", text.added(counted(imported.new, t)));
      refresh("list_people", "list_panels", "list_collections", "list_authors", "list_texts");
    },
    onError: () => refresh("list_people", "list_collections"),
  });

  if (run.data) return <Outcome imported={run.data} waiting={waiting} />;
  const files = preview.data?.files ?? [];
  const readable = files.filter(({ problem }) => problem === null);
  const hasTexts = readable.some(({ texts, votes }) => texts + votes > 0);
  const hasPeople = readable.some(({ people }) => people > 0);
  const panel = typedPanel ?? nameFromPath(path);
  const names = { collection: collection.trim() || null, panel: (hasPeople && panel.trim()) || null };

  return (
    <Dialog title={text.open} wide="full" onClose={nextImport}>
      <PathField
        label={text.path}
        value={typed}
        onValue={setTyped}
        pickers={[
          [text.chooseFile, () => pickFile()],
          [text.chooseFolder, pickFolder],
        ]}
      />
      {path === "" && <Placeholder icon={FileUp} title={text.drop} text={text.kinds} />}
      {path !== "" && !preview.data && <Pending query={preview} />}
      {path !== "" && preview.data && (
        <div className="dialog-columns import" aria-busy={preview.isFetching}>
          <div className="dialog-scroll">
            {preview.data.warnings.map((warning) => (
              <Notice key={warning} tone="info">
                {translateMessage(warning)}
              </Notice>
            ))}
            {files
              .filter(({ problem }, index) => index < FILES_SHOWN || problem !== null)
              .map((report) => (
                <FileMapping
                  key={report.file}
                  report={report}
                  options={options[report.file] ?? WORKED_OUT}
                  onOptions={(next) => setOptions({ ...options, [report.file]: next })}
                />
              ))}
            {files.length > FILES_SHOWN && <p className="hint">{text.filesInAll(files.length)}</p>}
          </div>
          <div className="dialog-scroll">
            {hasPeople && (
              <TextField
                label={t.people.panels.one}
                hint={t.people.panels.joinHint}
                name="panel"
                placeholder={t.people.panels.noPanel}
                value={panel}
                onValue={setTypedPanel}
              />
            )}
            {hasTexts && (
              <>
                <TextField
                  label={text.collection}
                  hint={text.collectionHint}
                  name="collection"
                  placeholder={preview.data.collection}
                  value={collection}
                  onValue={setCollection}
                />
                <Checkbox
                  label={text.keepNames}
                  hint={text.keepNamesHint}
                  name="keep_names"
                  checked={keepNames}
                  onChecked={setKeepNames}
                />
              </>
            )}
            <Samples preview={preview.data} isOutdated={preview.isPlaceholderData} />
          </div>
        </div>
      )}
      {isStopped(run.error) && <Notice tone="warning">{text.stopped}</Notice>}
      <div className="dialog-actions">
        <div className="grow">
          <JobProgress job="import" />
        </div>
        <Button onClick={nextImport}>
          {run.isPending ? text.inBackground : waiting > 0 ? text.skip(waiting) : t.cancel}
        </Button>
        <Button
          variant="primary"
          disabled={readable.length === 0 || preview.isFetching || path !== typed.trim() || run.isPending}
          onClick={() => run.mutate({ request: { ...request, ...names } })}
        >
          {text.open}
        </Button>
      </div>
    </Dialog>
  );
}
