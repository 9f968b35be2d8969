import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useRef, useState } from "react";
import type { EvaluationView, Metric, Shape } from "../../api/generated";
import { query } from "../../api/queries";
import { call } from "../../api/transport";
import { IconButton } from "../../components/Button";
import { ChartImage } from "../../components/ChartImage";
import { optionsOf } from "../../components/Choice";
import { imageFormats, SaveDialog } from "../../components/SaveDialog";
import { Segmented } from "../../components/Segmented";
import { useLanguage, useText } from "../../i18n";
import { useWidth } from "../../lib/useWidth";
import { useDark } from "../../state/preferences";

export function FigureChart({ view: { summary, glossary }, metric }: { view: EvaluationView; metric: Metric }) {
  const { evaluate, charts } = useText();
  const frame = useRef<HTMLDivElement>(null);
  const [shape, setShape] = useState<Shape>("intervals");
  const [isSaving, setSaving] = useState(false);
  const options = { metric, shape, language: useLanguage(), dark: useDark(), width: useWidth(frame) };
  const [evaluation, { name = "", meaning = "" } = {}] = [summary.id, glossary.metrics[metric]];
  const svg = useQuery({
    ...query("figure_chart", { evaluation, options }),
    enabled: options.width > 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <div>
      <div ref={frame} className="chart">
        <ChartImage svg={svg} title={name} />
      </div>
      <div className="row">
        <p className="hint grow">{meaning}</p>
        <Segmented
          label={evaluate.shape}
          value={shape}
          onValue={setShape}
          options={optionsOf(evaluate.shapes).map(([value, label]) => ({ value, label }))}
        />
        <IconButton icon={Download} label={charts.save(name)} onClick={() => setSaving(true)} />
      </div>
      {isSaving && (
        <SaveDialog
          title={charts.save(name)}
          stem={`kith-${evaluation}-${metric}`}
          formats={imageFormats((path) => call("save_figure_chart", { evaluation, options, path }))}
          onClose={() => setSaving(false)}
        />
      )}
    </div>
  );
}
