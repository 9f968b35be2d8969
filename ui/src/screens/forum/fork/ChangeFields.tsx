import { useQuery } from "@tanstack/react-query";
import type { Change, RunView } from "../../../api/generated";
import { query } from "../../../api/queries";
import { Choice } from "../../../components/Choice";
import { Checkbox, Field, TextArea } from "../../../components/Field";
import { MoodSliders } from "../../../components/MoodSliders";
import { useText } from "../../../i18n";
import { ordinal } from "../../../live/merge";
import { ModelField } from "../../models/ModelField";
import { valuesOf, type ForkPoint, type TurnChange } from "./changes";
import { NetworkChangeFields } from "./NetworkChangeFields";

const NEW = "new";
const EXCERPT = 70;
const MEMORIES = 200;

interface Props<C = TurnChange> {
  change: C;
  point: ForkPoint;
  view: RunView;
  onChange: (change: TurnChange) => void;
}

export function ChangeFields({ change, ...rest }: Props) {
  const { fork } = useText();
  const { view, onChange } = rest;
  const { plan } = view;
  switch (change.kind) {
    case "feed":
    case "remove_post":
    case "remove_person":
    case "correction":
      return <NetworkChangeFields change={change} {...rest} />;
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

function ValueFields({ change, view, onChange }: Props<Extract<Change, { kind: "value" }>>) {
  const { fork } = useText();
  const values = valuesOf(view.plan, change.person);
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

function MemoryFields({ change, point, onChange }: Props<Extract<Change, { kind: "remember" | "forget" }>>) {
  const { fork } = useText();
  const { person } = change;
  const { data = [] } = useQuery(
    query("list_memories", { query: { person, run: point.run, search: "", limit: MEMORIES } }),
  );
  const formed = data.filter((memory) => memory.run !== point.run || ordinal(memory.turn ?? "t0") < ordinal(point.id));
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
