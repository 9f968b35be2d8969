import { useQuery } from "@tanstack/react-query";
import { FileCode } from "lucide-react";
import { useState } from "react";
import { modelsQuery } from "../../../api/queries";
import { Button } from "../../../components/Button";
import { Choice, optionsOf } from "../../../components/Choice";
import { Checkbox, Field, Select, TextField } from "../../../components/Field";
import { Segmented } from "../../../components/Segmented";
import { Slider } from "../../../components/Slider";
import { useText } from "../../../i18n";
import { ModelOptions } from "../../models/ModelOptions";
import { AdapterChoice } from "../../train/AdapterChoice";
import { countParts, isCustomised, MAX_ROUNDS, MAX_SEED, type Form, type Mistake } from "./form";
import { KnowledgePicker } from "./KnowledgePicker";
import { AdvancedNetworkFields } from "./NetworkFields";
import { change } from "./store";
import { TemplateEditor } from "./TemplateEditor";
import { usePicked } from "./usePicked";
import { WebPicker } from "./WebPicker";

export function Settings({ form, mistakes }: { form: Form; mistakes: Mistake[] }) {
  const { composer, templates, train, wholeNumber } = useText();
  const { data: models, error } = useQuery(modelsQuery);
  // A seed left from an earlier thread must not act unseen.
  const [customised] = useState(() => isCustomised(form));
  const [hadKnowledge] = useState(form.knowledge.length > 0 || form.web !== null);
  const [editing, setEditing] = useState(false);
  const picked = usePicked();
  const debate = form.mode === "debate";
  const network = form.mode === "network";
  return (
    <>
      <div className="composer-settings composer-basics">
        <div className="composer-model">
          <TextField
            label={composer.rounds}
            error={mistakes.includes("rounds") && wholeNumber(1, MAX_ROUNDS)}
            name="rounds"
            type="number"
            min={1}
            max={MAX_ROUNDS}
            disabled={form.mode === "broadcast"}
            value={form.mode === "broadcast" ? "1" : form.rounds}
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
        {!network && (
          <Checkbox
            name="everyone-replies"
            label={composer.everyoneReplies}
            hint={composer.everyoneRepliesHint}
            disabled={debate}
            checked={debate || form.everyoneReplies}
            onChecked={(everyoneReplies) => change({ everyoneReplies })}
          />
        )}
      </div>
      <div className="field">
        <span className="label">{composer.memory}</span>
        <div className="composer-mode composer-memory">
          <Segmented
            label={composer.memory}
            value={form.memory}
            onValue={(memory) => change({ memory })}
            options={optionsOf(composer.memoryModes)}
          />
          <p className="hint">{composer.memoryHints[form.memory]}</p>
        </div>
      </div>
      <details open={hadKnowledge}>
        <summary>{composer.knowledge}</summary>
        <KnowledgePicker knowledge={form.knowledge} people={picked} />
        <WebPicker web={form.web} people={picked} />
      </details>
      <details
        className="composer-more"
        open={customised || mistakes.includes("seed") || mistakes.includes("speaking")}
      >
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
          <Choice
            label={composer.agent}
            hint={composer.agentHint}
            name="agent"
            value={form.agent}
            options={optionsOf(composer.agents)}
            onValue={(agent) => change({ agent })}
          />
          <AdapterChoice
            label={train.inRun}
            others={[
              ["", train.own],
              ["none", train.none],
            ]}
            value={form.adapter}
            onValue={(adapter) => change({ adapter })}
          />
          {network && <AdvancedNetworkFields form={form} mistakes={mistakes} />}
          {!debate && !network && form.mode !== "broadcast" && (
            <Choice
              label={composer.order}
              hint={composer.orderHints[form.order]}
              name="order"
              value={form.order}
              options={optionsOf(composer.orders)}
              onValue={(order) => change({ order })}
            />
          )}
          <div className="row composer-templates">
            <Button icon={FileCode} onClick={() => setEditing(true)}>
              {templates.title}
            </Button>
            {countParts(form.templates) > 0 && (
              <span className="chip chip-accent">{templates.count(countParts(form.templates))}</span>
            )}
          </div>
        </div>
      </details>
      {editing && <TemplateEditor templates={form.templates} onClose={() => setEditing(false)} />}
    </>
  );
}
