import { useState } from "react";
import type { RatingTask } from "../../api/generated";
import { refresh, useCommand } from "../../api/queries";
import { Choice, optionsOf } from "../../components/Choice";
import { TextField } from "../../components/Field";
import { FormDialog } from "../../components/FormDialog";
import { useText } from "../../i18n";
import { isWholeNumber } from "../../lib/numbers";
import { Conditions, useChosen } from "../evaluate/Conditions";
import { openStudy } from "./store";
import { TooFewItems } from "./TooFewItems";

const MOST = 2000;
const LEAST = { items: 1, repeats: 0, checks: 0 };

export function NewStudy({ onClose }: { onClose: () => void }) {
  const t = useText();
  const [chosen, setChosen] = useChosen();
  const [task, setTask] = useState<RatingTask>("score");
  const [counts, setCounts] = useState({ items: "20", repeats: "0", checks: "0" });
  const add = useCommand("add_study", {
    showsError: true,
    onSuccess: ({ id }) => {
      openStudy(id);
      refresh("list_studies");
      onClose();
    },
  });
  const hasChecks = task === "score" || task === "pair";
  const fields = optionsOf(t.rate.counts).filter(([name]) => hasChecks || name !== "checks");
  const isSound = (name: keyof typeof counts) => isWholeNumber(counts[name], LEAST[name], MOST);
  const options = {
    ...chosen,
    task,
    seed: null,
    items: Number(counts.items),
    repeats: Number(counts.repeats),
    checks: hasChecks ? Number(counts.checks) : 0,
  };
  // Threads that share a model, prompt or adapter are one condition, and a comparison has two or more.
  const conditions = chosen.by === "run" ? chosen.runs.length : Math.min(2, chosen.runs.length);
  return (
    <FormDialog
      wide
      title={t.rate.create}
      action={t.rate.draw}
      status={add}
      isReady={chosen.runs.length > 0 && fields.every(([name]) => isSound(name))}
      onSubmit={() => add.mutate({ options })}
      onClose={onClose}
    >
      <Choice
        label={t.rate.task}
        hint={t.rate.taskHints[task]}
        name="task"
        value={task}
        options={optionsOf(t.desk.tasks)}
        onValue={setTask}
      />
      <Conditions chosen={chosen} onChosen={setChosen} />
      <div className="fields fields-three">
        {fields.map(([name, label]) => (
          <TextField
            key={name}
            name={name}
            label={label}
            hint={t.rate.countHints[name]}
            error={!isSound(name) && t.wholeNumber(LEAST[name], MOST)}
            inputMode="numeric"
            value={counts[name]}
            onValue={(count) => setCounts({ ...counts, [name]: count })}
          />
        ))}
      </div>
      {isSound("items") && <TooFewItems task={task} items={options.items} conditions={conditions} />}
    </FormDialog>
  );
}
