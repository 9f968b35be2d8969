import { TextArea } from "../../../components/Field";
import { useText } from "../../../i18n";
import { patchLayer } from "../profile";
import { Layer, type LayerProps } from "./Layer";
import { MoodEditor } from "./MoodEditor";
import { Rows } from "../../../components/Rows";

export function MemoryLayer({ profile, onChange }: LayerProps) {
  const { people: text } = useText();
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
      <MoodEditor profile={profile} onChange={onChange} />
    </Layer>
  );
}
