import { FileUp } from "lucide-react";
import { useState } from "react";
import type { SurveyId } from "../../../api/generated";
import { refresh } from "../../../api/queries";
import { call } from "../../../api/transport";
import { Button } from "../../../components/Button";
import { useText } from "../../../i18n";
import { notify } from "../../../state/toasts";
import { keepWarnings } from "./conducting";
import { ReadFileDialog } from "./ReadFileDialog";

export function RealAnswersButton({ survey }: { survey: SurveyId }) {
  const { survey: text } = useText();
  const [isOpen, setOpen] = useState(false);
  async function read(path: string) {
    keepWarnings(survey, await call("add_real_answers", { survey, path }));
    refresh("open_survey");
    notify("done", text.realAnswersAdded);
  }
  return (
    <>
      <Button variant="quiet" icon={FileUp} onClick={() => setOpen(true)}>
        {text.addRealAnswers}
      </Button>
      {isOpen && (
        <ReadFileDialog
          title={text.addRealAnswers}
          description={text.addRealAnswersLead}
          label={text.realAnswers}
          hint={text.realAnswersHint}
          action={text.add}
          read={read}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
