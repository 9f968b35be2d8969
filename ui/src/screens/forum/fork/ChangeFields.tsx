import { useQuery } from "@tanstack/react-query";
import type { Change, PersonId, Plan, Turn } from "../../../api/generated";
import { query } from "../../../api/queries";
import { Choice } from "../../../components/Choice";
import { Checkbox, Field, TextArea } from "../../../components/Field";
import { MoodSliders } from "../../../components/MoodSliders";
import { useText } from "../../../i18n";
import { CALM } from "../../../lib/mood";
import { ordinal } from "../../../live/merge";
import { ModelField } from "../../models/ModelField";
import { valueText } from "../../people/profile";

export type Subject = "value" | "memory" | "mood" | "post" | "model";

const NEW = "new";
const EXCERPT = 70;
const MEMORIES = 200;

/** A claim is corrected on its post. */
export type TurnChange = Exclude<Change, { kind: "claim" }>;

interface Props<C = TurnChange> {
  change: C;
  turn: Turn;
  plan: Plan;
  onChange: (change: TurnChange) => void;
}

/** What the fields start with: the thing as it is at the turn. */
export function firstChange(subject: Subject, person: PersonId, turn: Turn, plan: Plan): TurnChange {
  switch (subject) {
    case "value": {
      const values = valuesOf(plan, person);
      const index = Math.max(0, values.indexOf(turn.value ?? ""));
      return { kind: "value", person, index: values.length > 0 ? index : null, text: values[index] ?? "" };
    }
    case "memory":
      return { kind: "remember", person, text: "" };
    case "mood":
      return { kind: "mood", person, mood: person === turn.person ? turn.mood_before : CALM };
    case "post":
      return { kind: "post", post: turn.post, text: plan.posts.find(({ id }) => id === turn.post)?.text ?? "" };
    case "model":
      return { kind: "model", model: plan.model };
  }
}

export function ChangeFields({ change, ...rest }: Props) {
  const { fork } = useText();
  const { plan, onChange } = rest;
  switch (change.kind) {
    case "value":
      return <ValueFields change={change} {...rest} />;
    case "remember":
    case "forget":
      return <MemoryFields change={change} {...rest} />;
    case "mood":
      return (
        <div className="fork-mood">
          <MoodSliders mood={change.mood} onMood={(mood) => onChange({ ...change, mood })} />
        </div>
      );
    case "model":
      return (
        <ModelField
          label={fork.subjects.model}
          model={change.model}
          onModel={(model) => onChange({ ...change, model })}
        />
      );
    case "post":
      return (
        <>
          {plan.posts.length > 1 && (
            <Choice
              label={fork.subjects.post}
              name="which"
              value={change.post}
              options={plan.posts.map(
                ({ id, text, reply_to }) =>
                  [id, reply_to ? fork.ownReply(text.slice(0, EXCERPT)) : text.slice(0, EXCERPT)] as const,
              )}
              onValue={(post) =>
                onChange({ kind: "post", post, text: plan.posts.find(({ id }) => id === post)?.text ?? "" })
              }
            />
          )}
          <Wording text={change.text} onText={(text) => onChange({ ...change, text })} />
        </>
      );
  }
}

function ValueFields({ change, plan, onChange }: Props<Extract<Change, { kind: "value" }>>) {
  const { fork } = useText();
  const values = valuesOf(plan, change.person);
  const pick = (index: number | null) =>
    onChange({ ...change, index, text: index === null ? "" : (values[index] ?? "") });
  return (
    <>
      <Choice
        label={fork.subjects.value}
        name="which"
        value={String(change.index ?? NEW)}
        options={[
          ...values.map((text, index) => [String(index), text.slice(0, EXCERPT)] as const),
          [NEW, fork.newValue],
        ]}
        onValue={(which) => pick(which === NEW ? null : Number(which))}
      />
      {change.text !== null && <Wording text={change.text} onText={(text) => onChange({ ...change, text })} />}
      {change.index !== null && (
        <Checkbox
          name="without"
          label={fork.withoutValue}
          checked={change.text === null}
          onChecked={(without) => (without ? onChange({ ...change, text: null }) : pick(change.index))}
        />
      )}
    </>
  );
}

function MemoryFields({ change, turn, onChange }: Props<Extract<Change, { kind: "remember" | "forget" }>>) {
  const { fork } = useText();
  const { person } = change;
  const { data = [] } = useQuery(
    query("list_memories", { query: { person, run: turn.run, search: "", limit: MEMORIES } }),
  );
  const formed = data.filter((memory) => memory.run !== turn.run || ordinal(memory.turn ?? "t0") < ordinal(turn.id));
  return (
    <>
      <Choice
        label={fork.subjects.memory}
        name="which"
        value={change.kind === "forget" ? change.memory : NEW}
        options={[
          [NEW, fork.newMemory],
          ...formed.map(({ id, view }) => [id, fork.forget(view.slice(0, EXCERPT))] as const),
        ]}
        onValue={(memory) =>
          onChange(memory === NEW ? { kind: "remember", person, text: "" } : { kind: "forget", person, memory })
        }
      />
      {change.kind === "remember" && <Wording text={change.text} onText={(text) => onChange({ ...change, text })} />}
    </>
  );
}

function Wording({ text, onText }: { text: string; onText: (text: string) => void }) {
  const { fork } = useText();
  return (
    <Field label={fork.wording}>
      {(control) => <TextArea {...control} name="wording" rows={2} value={text} onValue={onText} />}
    </Field>
  );
}

function valuesOf(plan: Plan, person: PersonId): string[] {
  const values = plan.people.find(({ id }) => id === person)?.profile.values ?? [];
  return values.map(valueText);
}
