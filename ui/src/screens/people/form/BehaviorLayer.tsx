import type { Behavior, Tendencies } from "../../../api/generated";
import { Field, TextArea } from "../../../components/Field";
import { Slider } from "../../../components/Slider";
import { useText } from "../../../i18n";
import { patch, patchLayer } from "../profile";
import { LinesField, WordField } from "./fields";
import { Layer, type AdvisedProps } from "./Layer";
import { Tips } from "./Tips";

const TRAITS = ["formality", "humor", "argument_style", "length", "emoji", "hashtags"] as const;
const TENDENCIES = ["ask", "sum_up", "like", "criticise", "reconsider", "visit"] as const;

export function BehaviorLayer({ profile, onChange, advice }: AdvisedProps) {
  const { people: text } = useText();
  const behavior = profile.behavior_traits;
  const set = (changes: Partial<Behavior>) => onChange(patchLayer(profile, "behavior_traits", changes));
  const tend = (changes: Tendencies) => set({ tendencies: patch(behavior.tendencies, changes) });
  return (
    <Layer title={text.behavior} hint={text.behaviorHint}>
      <div className="fields fields-narrow">
        {TRAITS.map((trait) => (
          <WordField
            key={trait}
            label={text.traits[trait]}
            words={text.words[trait]}
            value={behavior[trait]}
            onValue={(value) => set({ [trait]: value })}
          />
        ))}
      </div>
      <div className="fields">
        <Field label={text.conflictPrinciple}>
          {(control) => (
            <TextArea
              {...control}
              name="conflict_principle"
              rows={2}
              value={behavior.conflict_principle ?? ""}
              onValue={(principle) => set({ conflict_principle: principle || undefined })}
            />
          )}
        </Field>
        <LinesField label={text.slang} lines={behavior.slang} onLines={(slang) => set({ slang })} />
      </div>
      <Tips advice={advice.filter(({ kind }) => kind === "no_conflict_principle")} />
      <div className="sliders">
        {TENDENCIES.map((tendency) => (
          <Slider
            key={tendency}
            label={text.tendencies[tendency]}
            value={behavior.tendencies[tendency]}
            fallback={0.5}
            onValue={(value) => tend({ [tendency]: value })}
            onClear={() => tend({ [tendency]: undefined })}
          />
        ))}
      </div>
    </Layer>
  );
}
