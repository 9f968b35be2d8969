import { FileDown, FileUp } from "lucide-react";
import { useState } from "react";
import type { SurveyQuestion } from "../../../api/generated";
import { call } from "../../../api/transport";
import { Button } from "../../../components/Button";
import { SaveDialog } from "../../../components/SaveDialog";
import { useText } from "../../../i18n";
import { translateMessages } from "../../../i18n/errors";
import { notify } from "../../../state/toasts";
import { draftOf } from "./draft";
import { ReadFileDialog } from "./ReadFileDialog";
import { useSurveyDraft } from "./store";

/** Opens the form's questions from a file, and saves them to one. They are null while they are unsound. */
export function QuestionFiles({ questions }: { questions: SurveyQuestion[] | null }) {
  const { survey: text } = useText();
  const [dialog, setDialog] = useState<"open" | "save" | null>(null);
  const close = () => setDialog(null);
  async function read(path: string) {
    const [found, warnings] = await call("read_questions", { path });
    useSurveyDraft.setState({ questions: found.map(draftOf) });
    if (warnings.length > 0) notify("error", translateMessages(warnings));
  }
  return (
    <>
      <Button variant="quiet" icon={FileUp} onClick={() => setDialog("open")}>
        {text.openFile}
      </Button>
      <Button variant="quiet" icon={FileDown} disabled={!questions} onClick={() => setDialog("save")}>
        {text.saveFile}
      </Button>
      {dialog === "open" && (
        <ReadFileDialog
          title={text.openFile}
          description={text.openFileLead}
          label={text.questionFile}
          action={text.open}
          read={read}
          onClose={close}
        />
      )}
      {dialog === "save" && questions && (
        <SaveDialog
          title={text.saveFile}
          stem="questions"
          formats={[{ label: "JSON", extension: "json", write: (path) => call("save_questions", { questions, path }) }]}
          onClose={close}
        />
      )}
    </>
  );
}
