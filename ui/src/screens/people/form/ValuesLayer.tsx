import type { Value } from "../../../api/generated";
import { TextArea } from "../../../components/Field";
import { Slider } from "../../../components/Slider";
import { useText } from "../../../i18n";
import { DEFAULT_STRENGTH, valueText, withStrength, withText } from "../profile";
import { Layer, type LayerProps } from "./Layer";
import { Rows } from "../../../components/Rows";

export function ValuesLayer({ profile, onChange }: LayerProps) {
  const { people: text } = useText();
  return (
    <Layer title={text.values} hint={text.valuesHint}>
      <Rows<Value>
        ordered
        noun={text.value}
        addLabel={text.addValue}
        rows={profile.values}
        blank=""
        onRows={(values) => onChange({ ...profile, values })}
      >
        {(value, onValue, label) => (
          <div className="value" role="group" aria-label={label}>
            <TextArea aria-label={label} value={valueText(value)} onValue={(next) => onValue(withText(value, next))} />
            <Slider
              label={text.strength}
              value={typeof value === "string" ? undefined : value.strength}
              fallback={DEFAULT_STRENGTH}
              onValue={(strength) => onValue(withStrength(value, strength))}
              onClear={() => onValue(withStrength(value, undefined))}
            />
          </div>
        )}
      </Rows>
    </Layer>
  );
}
