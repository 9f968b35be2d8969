import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { query, useCommand } from "../../../api/queries";
import { Button } from "../../../components/Button";
import { Dialog } from "../../../components/Dialog";
import { TextField } from "../../../components/Field";
import { Pending } from "../../../components/Placeholder";
import { Segmented } from "../../../components/Segmented";
import { useLanguage, useText } from "../../../i18n";
import { labStore } from "../../../state/labStore";
import { beginPerson } from "../store";
import { closeMaker } from "./store";

/** Each answer's number, from 1, by its question's index. They outlast a dialog that is closed by mistake. */
const useAnswers = labStore<{ answers: Partial<Record<number, number>> }>("questionnaire", { answers: {} });

export function Questionnaire() {
  const t = useText();
  const text = t.studio.questionnaire;
  const language = useLanguage();
  const items = useQuery(query("questionnaire", { language }));
  const [name, setName] = useState("");
  const { answers } = useAnswers();
  const clear = () => useAnswers.setState({ answers: {} });
  const make = useCommand("answer_questionnaire", {
    onSuccess: (profile) => {
      beginPerson(profile);
      clear();
      closeMaker();
    },
  });
  const given = items.data?.map((_, index) => answers[index] ?? null) ?? [];
  const count = given.filter(Boolean).length;

  return (
    <Dialog title={text.open} description={text.hint} wide onClose={closeMaker}>
      <div className="dialog-scroll questionnaire">
        <TextField label={t.people.name} name="respondent" data-autofocus value={name} onValue={setName} />
        {!items.data && <Pending query={items} />}
        {items.data?.map((item, index) => (
          <div key={item.text} className="field">
            <span className="question">{item.is_statement ? `“${item.text}”` : item.text}</span>
            <Segmented
              label={item.text}
              value={String(answers[index] ?? "")}
              onValue={(answer) => useAnswers.setState({ answers: { ...answers, [index]: Number(answer) } })}
              options={item.answers.map((answer, place) => [String(place + 1), answer.text])}
            />
          </div>
        ))}
      </div>
      <div className="dialog-actions">
        <span className="hint grow">{text.answered(count, given.length)}</span>
        <Button disabled={count === 0} onClick={clear}>
          {text.clear}
        </Button>
        <Button
          variant="primary"
          disabled={count === 0 || make.isPending}
          onClick={() => make.mutate({ language, name: name.trim(), answers: given })}
        >
          {text.make}
        </Button>
      </div>
    </Dialog>
  );
}
