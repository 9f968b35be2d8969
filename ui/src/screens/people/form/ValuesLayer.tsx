import type { ReactNode } from "react";
import type { Source, Value } from "../../../api/generated";
import { TextArea } from "../../../components/Field";
import { Rows } from "../../../components/Rows";
import { Slider } from "../../../components/Slider";
import { useText } from "../../../i18n";
import { DEFAULT_STRENGTH, sourceOf, valueText, withStrength, withText } from "../profile";
import { Layer, type AdvisedProps } from "./Layer";
import { Tips } from "./Tips";

export function ValuesLayer({ profile, onChange, advice, children }: AdvisedProps & { children: ReactNode }) {
  const { people: text } = useText();
  return (
    <Layer title={text.values} hint={text.valuesHint}>
      <Tips advice={advice.filter(({ kind }) => kind === "twin" || kind === "no_values")} />
      <div className="values">
        <Rows<Value>
          ordered
          noun={text.value}
          addLabel={text.addValue}
          rows={profile.values}
          blank=""
          onRows={(values) => onChange({ ...profile, values })}
        >
          {(value, onValue, label) => (
            <div role="group" aria-label={label}>
              <div className="value">
                <TextArea
                  aria-label={label}
                  placeholder={text.valueExample}
                  value={valueText(value)}
                  onValue={(next) => onValue(withText(value, next))}
                />
                <Slider
                  label={text.strength}
                  value={typeof value === "string" ? undefined : value.strength}
                  fallback={DEFAULT_STRENGTH}
                  onValue={(strength) => onValue(withStrength(value, strength))}
                  onClear={() => onValue(withStrength(value, undefined))}
                />
              </div>
              <DrawnFrom source={sourceOf(value)} />
              <Tips advice={advice.filter((one) => "value" in one && one.value === valueText(value).trim())} />
            </div>
          )}
        </Rows>
      </div>
      {children}
    </Layer>
  );
}

export function DrawnFrom({ source }: { source: Source | undefined }) {
  const { people: text } = useText();
  if (!source) return null;
  return (
    <details className="source hint">
      <summary>{[text.drawnFrom, source.place].filter(Boolean).join(" · ")}</summary>
      <blockquote className="quote">{source.text}</blockquote>
    </details>
  );
}
