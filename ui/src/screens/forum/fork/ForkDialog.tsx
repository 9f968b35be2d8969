import { useState } from "react";
import type { Plan, Turn } from "../../../api/generated";
import { useCommand } from "../../../api/queries";
import { Choice, optionsOf } from "../../../components/Choice";
import { FormDialog } from "../../../components/FormDialog";
import { Segmented } from "../../../components/Segmented";
import { useText } from "../../../i18n";
import { useSortedByName } from "../../../lib/byName";
import { ordinal } from "../../../live/merge";
import { showStarted } from "../started";
import { ChangeFields, firstChange, type Subject, type TurnChange } from "./ChangeFields";

const CONTROLS = ["0", "2", "3", "5", "8"];

export function ForkDialog({ turn, plan, onClose }: { turn: Turn; plan: Plan; onClose: () => void }) {
  const t = useText();
  const [subject, setSubject] = useState<Subject>("value");
  const [change, setChange] = useState<TurnChange>(() => firstChange("value", turn.person, turn, plan));
  const [controls, setControls] = useState("3");
  const fork = useCommand("fork_run", { showsError: true, onSuccess: ({ branch }) => showStarted(branch) });
  const person = "person" in change ? change.person : turn.person;
  const people = useSortedByName(plan.people);
  const turns = plan.rounds * plan.people.length - ordinal(turn.id) + 1;

  function edit(next: TurnChange) {
    setChange(next);
    fork.reset();
  }
  function begin(subject: Subject, person: string) {
    setSubject(subject);
    edit(firstChange(subject, person, turn, plan));
  }
  function submit() {
    fork.mutate({ run: turn.run, options: { turn: turn.id, change, controls: Number(controls) } });
  }

  return (
    <FormDialog
      title={t.fork.title(turn.id)}
      description={t.fork.lead}
      action={t.fork.start}
      status={fork}
      isReady
      onSubmit={submit}
      onClose={onClose}
    >
      <Segmented
        label={t.fork.subject}
        value={subject}
        onValue={(next) => begin(next, person)}
        options={optionsOf(t.fork.subjects)}
      />
      {"person" in change && (
        <Choice
          label={t.fork.whose}
          name="person"
          value={person}
          options={people.map(({ id, profile }) => [id, profile.core_identity.name] as const)}
          onValue={(next) => begin(subject, next)}
        />
      )}
      <ChangeFields change={change} turn={turn} plan={plan} onChange={edit} />
      <Choice
        label={t.fork.controls}
        hint={t.fork.cost(turns * (1 + Number(controls)))}
        name="controls"
        value={controls}
        options={CONTROLS.map((count) => [count, count] as const)}
        onValue={setControls}
      />
    </FormDialog>
  );
}
