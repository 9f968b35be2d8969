import { Download } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Measure, RunView } from "../../../api/generated";
import { call } from "../../../api/transport";
import { IconButton } from "../../../components/Button";
import { ChartImage } from "../../../components/ChartImage";
import { imageFormats, SaveDialog } from "../../../components/SaveDialog";
import { Part } from "../../../components/SidePanel";
import { useLanguage, useText } from "../../../i18n";
import { useChart } from "../../../lib/useChart";
import { polling } from "../../../live/paged";
import { useHues } from "../../../state/colours";

const REDRAW_MS = 3000;

interface Props {
  view: RunView;
  title: string;
  hint?: string;
  measure: Measure | null;
  post?: string;
  /** What chooses the chart's subject. */
  children?: ReactNode;
}

export function Chart({ view: { summary, plan, paged }, title, hint, measure, post, children }: Props) {
  const { charts } = useText();
  const [isSaving, setSaving] = useState(false);
  const run = summary.id;
  const options = {
    measure,
    post: post ?? null,
    language: useLanguage(),
    hues: useHues(plan.network ? [] : summary.people.map(({ id }) => id)),
  };
  const name = measure ?? (plan.network ? "map" : "answers");
  const { version, refetchInterval } = polling([summary], REDRAW_MS);
  const { frame, fit, drawn } = useChart(
    ["chart", run, options, paged ? version : summary.turns_done, summary.rounds],
    (fit) => call("chart", { run, options: { ...options, ...fit } }),
    paged && refetchInterval,
  );
  const tools = (
    <>
      {children}
      <IconButton icon={Download} label={charts.save(title)} onClick={() => setSaving(true)} />
    </>
  );
  return (
    <Part title={title} tools={tools}>
      <div ref={frame} className="chart" data-measure={name}>
        <ChartImage svg={drawn} title={title} />
      </div>
      {hint && <p className="hint">{hint}</p>}
      {isSaving && (
        <SaveDialog
          title={charts.save(title)}
          stem={`kith-${run}-${name}`}
          formats={imageFormats((path) => call("save_chart", { run, options: { ...options, ...fit }, path }))}
          onClose={() => setSaving(false)}
        />
      )}
    </Part>
  );
}
