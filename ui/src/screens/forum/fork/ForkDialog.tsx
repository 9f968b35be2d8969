import { useState } from "react";
import type { RunView } from "../../../api/generated";
import { useCommand } from "../../../api/queries";
import { Choice, optionsOf } from "../../../components/Choice";
import { Field } from "../../../components/Field";
import { FormDialog } from "../../../components/FormDialog";
import { PersonChoice } from "../../../components/PersonChoice";
import { Segmented } from "../../../components/Segmented";
import { useText } from "../../../i18n";
import { ordinal } from "../../../live/merge";
import { showStarted } from "../started";
import { firstTurnOf, latestRound, roundsUpTo } from "../turnNumbers";
import { ChangeFields } from "./ChangeFields";
import { firstChange, type ForkPoint, type Subject, type TurnChange } from "./changes";

const CONTROLS = ["0", "2", "3", "5", "8"];

export function ForkDialog({ view, point, onClose }: { view: RunView; point: ForkPoint; onClose: () => void }) {
  const t = useText();
  const { summary, plan } = view;
  const [subject, setSubject] = useState<Subject>(plan.network ? "feed" : "value");
  const [change, setChange] = useState<TurnChange>(() => firstChange(subject, point.person, point, plan));
  const [turn, setTurn] = useState(point.id);
  const [controls, setControls] = useState("3");
  const fork = useCommand("fork_run", { showsError: true, onSuccess: ({ branch }) => showStarted(branch) });
  const person = "person" in change ? change.person : point.person;
  const people = plan.people.length;
  const [turns, runs] = [plan.rounds * people - ordinal(turn) + 1, 1 + Number(controls)];
  const starts = roundsUpTo(latestRound(summary)).map(
    (round) => [firstTurnOf(round, people), t.fork.fromRound(round)] as const,
  );
  const hints: Partial<Record<Subject, string>> = t.fork.networkHints;

  function edit(next: TurnChange) {
    setChange(next);
    fork.reset();
  }
  function begin(subject: Subject, person: string) {
    setSubject(subject);
    edit(firstChange(subject, person, point, plan));
  }
  function submit() {
    fork.mutate({ run: point.run, options: { turn, change, controls: Number(controls) } });
  }

  const subjectChoice = { label: t.fork.subject, value: subject, onValue: (next: Subject) => begin(next, person) };
  return (
    <FormDialog
      title={plan.network ? t.fork.network : t.fork.title(turn)}
      description={plan.network ? t.fork.networkLead : t.fork.lead}
      action={t.fork.start}
      status={fork}
      isReady
      onSubmit={submit}
      onClose={onClose}
    >
      {plan.network ? (
        <>
          <Choice
            label={t.fork.from}
            name="from"
            value={turn}
            options={[...new Map([[point.id, t.fork.fromTurn(point.id)], ...starts])].sort(
              ([a], [b]) => ordinal(a) - ordinal(b),
            )}
            onValue={setTurn}
          />
          <Choice
            {...subjectChoice}
            hint={hints[subject]}
            name="subject"
            options={optionsOf({ ...t.fork.networkSubjects, ...t.fork.subjects })}
          />
        </>
      ) : (
        <Segmented {...subjectChoice} options={optionsOf(t.fork.subjects)} />
      )}
      {"person" in change && (
        <Field label={change.kind === "remove_person" ? t.fork.who : t.fork.whose}>
          {(control) => (
            <PersonChoice
              {...control}
              name="person"
              people={summary.people}
              value={person}
              onValue={(next) => begin(subject, next)}
            />
          )}
        </Field>
      )}
      <ChangeFields change={change} point={{ ...point, id: turn }} view={view} onChange={edit} />
      <Choice
        label={t.fork.controls}
        hint={plan.network ? t.fork.networkCost(Math.ceil(turns / people) * runs) : t.fork.cost(turns * runs)}
        name="controls"
        value={controls}
        options={CONTROLS.map((count) => [count, count] as const)}
        onValue={setControls}
      />
    </FormDialog>
  );
}
