import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import type { ChartOptions, Measure, Mood, RunView } from "../../../api/generated";
import { call } from "../../../api/transport";
import { IconButton } from "../../../components/Button";
import { ChartImage } from "../../../components/ChartImage";
import { Select } from "../../../components/Field";
import { Part, SidePanel } from "../../../components/SidePanel";
import { useLanguage, useText } from "../../../i18n";
import { MOOD_DIMENSIONS } from "../../../lib/mood";
import { useSaveAs } from "../../../lib/useSaveAs";
import { useWidth } from "../../../lib/useWidth";
import { useHues } from "../../../state/colours";
import { useDark } from "../../../state/preferences";

const EXCERPT = 60;

export function Charts({ view, onClose }: { view: RunView; onClose: () => void }) {
  const { charts, mood } = useText();
  const [post, setPost] = useState("p1");
  const [dimension, setDimension] = useState<keyof Mood>("anger");
  const { posts } = view.plan;
  return (
    <SidePanel
      className="charts"
      label={charts.title}
      heading={<h2 className="grow">{charts.title}</h2>}
      onClose={onClose}
    >
      <Chart view={view} title={charts.stance} hint={charts.stanceHint} measure="stance" post={post}>
        {posts.length > 1 && (
          <Select name="chart-post" aria-label={charts.post} value={post} onValue={setPost}>
            {posts.map(({ id, text }) => (
              <option key={id} value={id}>
                {text.slice(0, EXCERPT)}
              </option>
            ))}
          </Select>
        )}
      </Chart>
      <Chart view={view} title={charts.mood} measure={dimension}>
        <Select
          name="chart-mood"
          aria-label={charts.dimension}
          value={dimension}
          onValue={(next) => setDimension(next as keyof Mood)}
        >
          {MOOD_DIMENSIONS.map(([name]) => (
            <option key={name} value={name}>
              {mood.dimensions[name]}
            </option>
          ))}
        </Select>
      </Chart>
      {view.plan.mode !== "broadcast" && (
        <Chart view={view} title={charts.answers} hint={charts.answersHint} measure={null} />
      )}
    </SidePanel>
  );
}

interface ChartProps {
  view: RunView;
  title: string;
  hint?: string;
  measure: Measure | null;
  post?: string;
  /** What chooses the chart's subject. */
  children?: ReactNode;
}

function Chart({ view: { summary }, title, hint, measure, post, children }: ChartProps) {
  const { charts } = useText();
  const frame = useRef<HTMLDivElement>(null);
  const run = summary.id;
  const options: ChartOptions = {
    measure,
    post: post ?? null,
    language: useLanguage(),
    dark: useDark(),
    hues: useHues(summary.people.map(({ id }) => id)),
    width: useWidth(frame),
  };
  const svg = useQuery({
    queryKey: ["chart", run, options, summary.turns_done, summary.rounds],
    queryFn: () => call("chart", { run, options }),
    enabled: options.width > 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const save = useSaveAs(`kith-${run}-${measure ?? "answers"}.svg`, "SVG", (path) =>
    call("save_chart", { run, options, path }),
  );
  const tools = (
    <>
      {children}
      <IconButton icon={Download} label={charts.save(title)} onClick={() => save.mutate()} />
    </>
  );
  return (
    <Part title={title} tools={tools}>
      <div ref={frame} className="chart" data-measure={measure ?? "answers"}>
        <ChartImage svg={svg} title={title} />
      </div>
      {hint && <p className="hint">{hint}</p>}
    </Part>
  );
}
