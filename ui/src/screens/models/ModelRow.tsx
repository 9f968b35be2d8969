import { Download, Gauge, Trash2 } from "lucide-react";
import { useState } from "react";
import type { BenchResult, ModelInfo, Models } from "../../api/generated";
import { useCommand } from "../../api/queries";
import { IconButton } from "../../components/Button";
import { Confirm } from "../../components/Dialog";
import { Notice } from "../../components/Notice";
import { WorkProgress } from "../../components/WorkProgress";
import { useText } from "../../i18n";
import { translateMessage } from "../../i18n/errors";
import { formatBytes } from "../../lib/format";
import { taskKey } from "../../live/reducer";
import { useLive } from "../../live/store";
import { showModels, useModelTask } from "./actions";

const UNKNOWN = "–";

export function ModelRow({ model, models }: { model: ModelInfo; models: Models }) {
  const t = useText();
  const { name } = model;
  const [asking, setAsking] = useState(false);
  const download = useModelTask("download", name);
  const bench = useModelTask("bench", name);
  const remove = useCommand("remove_model", { onSuccess: showModels });
  const { work, failure, speed } = useActivity(name);
  const downloadable = model.kind === "catalogue" || model.kind === "hub";
  const origin = model.kind === "catalogue" ? [] : [t.models.kinds[model.kind]];

  return (
    <tbody data-model={name}>
      <tr>
        <th scope="row">
          <div className="model-name">
            <strong>{name}</strong>
            {name === models.actor && <span className="chip chip-accent">{t.models.roles.actor}</span>}
            {name === models.judge && <span className="chip chip-accent">{t.models.roles.judge}</span>}
            {model.recommended_for.map((language) => (
              <span key={language} className="chip">
                {t.models.recommendedFor(t.languages[language])}
              </span>
            ))}
          </div>
          <p className="hint truncate" title={model.source}>
            {[...origin, model.parameters, model.quantization, model.source].filter(Boolean).join(" · ")}
          </p>
        </th>
        <td className="catalogue-size">
          {model.download_bytes === null ? UNKNOWN : formatBytes(model.download_bytes)}
        </td>
        <td className="catalogue-memory">{model.memory_bytes === null ? UNKNOWN : formatBytes(model.memory_bytes)}</td>
        <td>{model.languages.map((language) => t.languages[language]).join(", ") || UNKNOWN}</td>
        <td>{model.license ?? UNKNOWN}</td>
        <td>
          <div className="model-state">
            {model.ready && <span className="chip chip-good">{t.models.ready}</span>}
            {!model.ready && <span className="muted">{downloadable ? t.models.notDownloaded : t.models.notFound}</span>}
            {!model.fits_memory && <span className="model-caution">{t.models.tooBig}</span>}
            {model.gated && !model.ready && (
              <span className="model-caution" title={t.models.gatedHint}>
                {t.models.gated}
              </span>
            )}
          </div>
        </td>
        <td>
          <div className="model-actions">
            {downloadable && !model.ready && (
              <IconButton
                icon={Download}
                label={t.models.download(name)}
                disabled={Boolean(work) || models.machine.offline}
                onClick={download}
              />
            )}
            {model.ready && model.kind !== "endpoint" && (
              <IconButton icon={Gauge} label={t.models.bench(name)} disabled={Boolean(work)} onClick={bench} />
            )}
            {(model.ready || model.kind !== "catalogue") && (
              <IconButton
                icon={Trash2}
                label={t.models.remove(name)}
                disabled={Boolean(work) || remove.isPending}
                onClick={() => setAsking(true)}
              />
            )}
          </div>
          {asking && (
            <Confirm
              title={t.models.removeTitle(name)}
              text={model.kind === "catalogue" ? t.models.deleteText : t.models.forgetText}
              action={t.remove}
              onConfirm={() => remove.mutate({ name })}
              onClose={() => setAsking(false)}
            />
          )}
        </td>
      </tr>
      {(work ?? failure ?? speed) && (
        <tr>
          <td colSpan={7} className="model-activity">
            {work && <WorkProgress work={work} />}
            {!work && failure && <Notice tone="error">{translateMessage(failure.message)}</Notice>}
            {!work && speed && <Speed result={speed} />}
          </td>
        </tr>
      )}
    </tbody>
  );
}

function Speed({ result }: { result: BenchResult }) {
  const { models: text } = useText();
  return (
    <p className="speed" role="status">
      <span>{text.speed(result.device)}</span>
      {(["prefill", "decode_1", "decode_8"] as const).map((measure) => (
        <span key={measure}>
          <strong>{result[measure].toFixed(1)}</strong> {text.speeds[measure]}
        </span>
      ))}
    </p>
  );
}

/** The work on a model, a run's download of it included, and how the last such work ended. */
function useActivity(model: string) {
  const [download, bench] = [taskKey({ kind: "download", model }), taskKey({ kind: "bench", model })];
  const work = useLive(
    ({ work }) =>
      work.get(download) ?? work.get(bench) ?? [...work.values()].find(({ progress }) => progress?.model === model),
  );
  const failure = useLive(({ failures }) => failures.get(download) ?? failures.get(bench));
  const speed = useLive(({ benches }) => benches.get(model));
  return { work, failure, speed };
}
