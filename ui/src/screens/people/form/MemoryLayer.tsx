import { Checkbox, TextArea } from "../../../components/Field";
import { MoodSliders } from "../../../components/MoodSliders";
import { useText } from "../../../i18n";
import { CALM } from "../../../lib/mood";
import { patch, patchLayer } from "../profile";
import { WordField } from "./fields";
import { Layer, type LayerProps } from "./Layer";
import { Rows } from "../../../components/Rows";

export function MemoryLayer({ profile, onChange }: LayerProps) {
  const { people: text, mood } = useText();
  return (
    <Layer title={text.memory} hint={text.memoryHint}>
      {(["short_term", "long_term"] as const).map((term) => (
        <div key={term} className="field">
          <span className="label">{text.memories[term]}</span>
          <Rows<string>
            noun={text.memories[term]}
            addLabel={text.addMemory}
            rows={profile.memory[term]}
            blank=""
            onRows={(memories) => onChange(patchLayer(profile, "memory", { [term]: memories }))}
          >
            {(memory, onMemory, label) => <TextArea aria-label={label} value={memory} onValue={onMemory} />}
          </Rows>
        </div>
      ))}
      <div className="fields">
        <WordField
          label={text.moodWord}
          hint={profile.mood && text.moodOverridden}
          words={mood.labels}
          value={profile.current_mood}
          onValue={(word) => onChange(patch(profile, { current_mood: word }))}
        />
      </div>
      <ExactMood field="mood" profile={profile} onChange={onChange} />
      <ExactMood field="mood_baseline" profile={profile} onChange={onChange} />
    </Layer>
  );
}

function ExactMood({ field, profile, onChange }: LayerProps & { field: "mood" | "mood_baseline" }) {
  const t = useText();
  const mood = profile[field];
  return (
    <div className="field" role="group" aria-label={t.people.moods[field]}>
      <Checkbox
        name={field}
        label={t.people.moods[field]}
        checked={mood !== undefined}
        onChecked={(exact) => onChange(patch(profile, { [field]: exact ? CALM : undefined }))}
      />
      {mood && <MoodSliders mood={mood} onMood={(next) => onChange({ ...profile, [field]: next })} />}
    </div>
  );
}
