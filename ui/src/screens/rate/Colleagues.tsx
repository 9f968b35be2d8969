// A study's way to a colleague, and their answers' way back.

import { useState } from "react";
import type { StudyId } from "../../api/generated";
import { refresh, useCommand } from "../../api/queries";
import { call, pickFile } from "../../api/transport";
import { TextField } from "../../components/Field";
import { FormDialog } from "../../components/FormDialog";
import { PathField } from "../../components/PathField";
import { SaveDialog } from "../../components/SaveDialog";
import { useText } from "../../i18n";
import { notify } from "../../state/toasts";
import { openStudy } from "./store";

export function PageDialog({ study, onClose }: { study: StudyId; onClose: () => void }) {
  const { rate } = useText();
  const [rater, setRater] = useState("");
  const page = {
    label: "HTML",
    extension: "html",
    write: (path: string) => call("save_rating_page", { study, rater, path }),
  };
  return (
    <SaveDialog
      title={rate.page}
      description={rate.pageText}
      stem={`kith-${study}-${rater.trim()}`}
      formats={[page]}
      isReady={rater.trim() !== ""}
      onClose={onClose}
    >
      <TextField
        data-autofocus
        label={rate.theirName}
        name="colleague"
        maxLength={60}
        value={rater}
        onValue={setRater}
      />
    </SaveDialog>
  );
}

export function AnswersDialog({ onClose }: { onClose: () => void }) {
  const { rate, studio } = useText();
  const [path, setPath] = useState("");
  const read = useCommand("import_answers", {
    showsError: true,
    onSuccess: (all) => {
      for (const { study, rater, taken, known } of all) {
        notify("done", `${rater}: ${rate.imported(taken, known)}`);
        openStudy(study);
      }
      refresh("list_studies", "study_results");
      onClose();
    },
  });
  return (
    <FormDialog
      title={rate.answers}
      description={rate.answersText}
      action={rate.import}
      status={read}
      isReady={path.trim() !== ""}
      onSubmit={() => read.mutate({ path: path.trim() })}
      onClose={onClose}
    >
      <PathField
        label={studio.export.file}
        value={path}
        onValue={setPath}
        pickers={[[studio.export.choose, () => pickFile({ name: "JSON", extensions: ["json"] })]]}
      />
    </FormDialog>
  );
}
