import type { JudgeOptions } from "../../api/generated";
import { optionsOf } from "../../components/Choice";
import { Checkbox } from "../../components/Field";
import { Slider } from "../../components/Slider";
import { useText } from "../../i18n";
import { ModelField } from "../models/ModelField";

export const USUAL_JUDGE: JudgeOptions = {
  model: null,
  weights: { consistency: 0.5, relevance: 0.3, naturalness: 0.2 },
  explain: false,
};

export function JudgeFields({ judge, onJudge }: { judge: JudgeOptions; onJudge: (judge: JudgeOptions) => void }) {
  const { evaluate } = useText();
  return (
    <div className="fields">
      <div className="field">
        <ModelField
          label={evaluate.judge}
          unset={evaluate.labsJudge}
          model={judge.model ?? ""}
          onModel={(model) => onJudge({ ...judge, model: model || null })}
        />
        <Checkbox
          name="explain"
          label={evaluate.explain}
          hint={evaluate.explainHint}
          checked={judge.explain}
          onChecked={(explain) => onJudge({ ...judge, explain })}
        />
      </div>
      <div role="group" aria-label={evaluate.weights}>
        <span className="label">{evaluate.weights}</span>
        {optionsOf(evaluate.aspects).map(([aspect, label]) => (
          <Slider
            key={aspect}
            label={label}
            value={judge.weights[aspect]}
            onValue={(weight) => onJudge({ ...judge, weights: { ...judge.weights, [aspect]: weight } })}
          />
        ))}
      </div>
    </div>
  );
}
