import { call } from "../../../api/transport";
import { Button } from "../../../components/Button";
import { Checkbox, TextField } from "../../../components/Field";
import { JobProgress } from "../../../components/WorkProgress";
import { useText } from "../../../i18n";
import { useKeys, withMod } from "../../../lib/keys";
import { isWholeNumber } from "../../../lib/numbers";
import { useAudience } from "../audience";
import { AudienceField } from "../AudienceField";
import { reactionsOf, usePredictForm } from "../store";
import { useTesting } from "./useTesting";
import { WordingFields } from "./WordingFields";

const MOST_SAMPLES = 10;

export function TestForm() {
  const t = useText();
  const text = t.messageTest;
  const form = usePredictForm();
  const change = usePredictForm.setState;
  const { audience } = useAudience(form, reactionsOf(form.source));
  const { run, isTesting } = useTesting();
  const posts = form.wordings.map((wording) => wording.trim()).filter(Boolean);
  const areSamplesSound = isWholeNumber(form.samples, 0, MOST_SAMPLES);
  const lack = posts.length === 0 ? text.needsWording : audience ? null : t.predict.needsAudience;
  const isReady = !lack && areSamplesSound && !isTesting;
  function start() {
    if (!isReady || !audience) return;
    const options = { posts, audience, ask: form.ask, samples: Number(form.samples), seed: null };
    run((shown) => call("test_messages", { options, shown }));
  }
  useKeys({ "mod+Enter": start });
  return (
    <section className="test-form pane grow" aria-label={text.create}>
      <header className="pane-header">
        <h2 className="grow truncate">{text.create}</h2>
        <span className="hint truncate">{lack}</span>
        <Button variant="primary" keys={withMod("↵")} disabled={!isReady} onClick={start}>
          {isTesting ? t.predict.running : text.start}
        </Button>
      </header>
      <div className="job-strip">
        <JobProgress job="prediction" />
      </div>
      <div className="pane-body report">
        <p className="muted">{text.lead}</p>
        <WordingFields wordings={form.wordings} onWordings={(wordings) => change({ wordings })} />
        <AudienceField kinds={["panel", "people", "voters"]} choice={form} onChange={change} />
        <div className="card">
          <div className="fields">
            <TextField
              name="samples"
              label={text.samples}
              hint={text.samplesHint}
              error={!areSamplesSound && t.wholeNumber(0, MOST_SAMPLES)}
              inputMode="numeric"
              value={form.samples}
              onValue={(samples) => change({ samples })}
            />
            <Checkbox
              name="ask"
              label={t.predict.ask}
              hint={t.predict.askHint}
              checked={form.ask}
              onChecked={(ask) => change({ ask })}
            />
          </div>
        </div>
      </div>
    </section>
  );
}
