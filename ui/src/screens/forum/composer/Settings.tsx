import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { modelsQuery } from "../../../api/queries";
import { Checkbox, Field, Select, TextField } from "../../../components/Field";
import { Segmented } from "../../../components/Segmented";
import { Slider } from "../../../components/Slider";
import { useText } from "../../../i18n";
import { ModelOptions } from "../../models/ModelOptions";
import { MAX_ROUNDS, MAX_SEED, toOptions, type Form, type Mistake } from "./form";
import { change } from "./store";

export function Settings({ form, mistakes }: { form: Form; mistakes: Mistake[] }) {
  const { composer, wholeNumber } = useText();
  const { data: models, error } = useQuery(modelsQuery);
  // A seed left from an earlier thread must not act unseen.
  const [customised] = useState(() => form.seed !== "" || toOptions(form).sampling !== null);
  return (
    <>
      <div className="composer-settings">
        <div className="composer-model">
          <TextField
            label={composer.rounds}
            error={mistakes.includes("rounds") && wholeNumber(1, MAX_ROUNDS)}
            name="rounds"
            type="number"
            min={1}
            max={MAX_ROUNDS}
            value={form.rounds}
            onValue={(rounds) => change({ rounds })}
          />
          <Field label={composer.model} error={error?.message}>
            {(control) => (
              <Select
                {...control}
                name="model"
                value={form.model ?? ""}
                onValue={(model) => change({ model: model || null })}
              >
                <option value="">{composer.labActor(models?.actor ?? "…")}</option>
                <ModelOptions models={models?.models ?? []} />
              </Select>
            )}
          </Field>
        </div>
        <div className="field">
          <span className="label">{composer.memory}</span>
          <Segmented
            label={composer.memory}
            value={form.memory}
            onValue={(memory) => change({ memory })}
            options={[
              { value: "carry", label: composer.memoryModes.carry },
              { value: "clean", label: composer.memoryModes.clean },
            ]}
          />
        </div>
        <Checkbox
          name="everyone-replies"
          label={composer.everyoneReplies}
          hint={composer.everyoneRepliesHint}
          checked={form.everyoneReplies}
          onChecked={(everyoneReplies) => change({ everyoneReplies })}
        />
        <p className="hint">{composer.memoryHints[form.memory]}</p>
      </div>
      <details open={customised || mistakes.includes("seed")}>
        <summary>{composer.advanced}</summary>
        <div className="composer-settings composer-advanced">
          <div>
            <Slider
              label={composer.temperature}
              max={2}
              value={form.temperature}
              onValue={(temperature) => change({ temperature })}
            />
            <Slider label={composer.topP} min={0.05} value={form.topP} onValue={(topP) => change({ topP })} />
          </div>
          <TextField
            label={composer.seed}
            error={mistakes.includes("seed") && wholeNumber(0, MAX_SEED)}
            name="seed"
            inputMode="numeric"
            placeholder={composer.randomSeed}
            value={form.seed}
            onValue={(seed) => change({ seed })}
          />
        </div>
      </details>
    </>
  );
}
