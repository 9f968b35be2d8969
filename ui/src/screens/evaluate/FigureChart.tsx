import { Download } from "lucide-react";
import { useState } from "react";
import type { EvaluationView, Metric, Shape } from "../../api/generated";
import { call } from "../../api/transport";
import { IconButton } from "../../components/Button";
import { ChartImage } from "../../components/ChartImage";
import { optionsOf } from "../../components/Choice";
import { imageFormats, SaveDialog } from "../../components/SaveDialog";
import { Segmented } from "../../components/Segmented";
import { useLanguage, useText } from "../../i18n";
import { useChart } from "../../lib/useChart";

export function FigureChart({ view: { summary, glossary }, metric }: { view: EvaluationView; metric: Metric }) {
  const { evaluate, charts } = useText();
  const [shape, setShape] = useState<Shape>("intervals");
  const [isSaving, setSaving] = useState(false);
  const options = { metric, shape, language: useLanguage() };
  const [evaluation, { name = "", meaning = "" } = {}] = [summary.id, glossary.metrics[metric]];
  const { frame, fit, drawn } = useChart(["figure_chart", evaluation, options], (fit) =>
    call("figure_chart", { evaluation, options: { ...options, ...fit } }),
  );
  return (
    <div>
      <div ref={frame} className="chart">
        <ChartImage svg={drawn} title={name} />
      </div>
      <div className="row">
        <p className="hint grow">{meaning}</p>
        <Segmented label={evaluate.shape} value={shape} onValue={setShape} options={optionsOf(evaluate.shapes)} />
        <IconButton icon={Download} label={charts.save(name)} onClick={() => setSaving(true)} />
      </div>
      {isSaving && (
        <SaveDialog
          title={charts.save(name)}
          stem={`kith-${evaluation}-${metric}`}
          formats={imageFormats((path) =>
            call("save_figure_chart", { evaluation, options: { ...options, ...fit }, path }),
          )}
          onClose={() => setSaving(false)}
        />
      )}
    </div>
  );
}
