import { useState } from "react";
import type { Mood, PostId, RunView } from "../../../api/generated";
import { Select } from "../../../components/Field";
import { SidePanel } from "../../../components/SidePanel";
import { useText } from "../../../i18n";
import { MOOD_DIMENSIONS } from "../../../lib/mood";
import { NETWORK_MEASURES } from "../network/figures";
import { usePost } from "../network/queries";
import { openingPosts } from "../posts";
import { Chart } from "./Chart";

const EXCERPT = 60;

interface Props {
  view: RunView;
  /** The post on a network's map. */
  shownPost: PostId;
  onClose: () => void;
}

export function Charts({ view, shownPost, onClose }: Props) {
  const { charts } = useText();
  return (
    <SidePanel
      className="charts"
      label={charts.title}
      heading={<h2 className="grow">{charts.title}</h2>}
      onClose={onClose}
    >
      {view.plan.network ? <NetworkCharts view={view} post={shownPost} /> : <ThreadCharts view={view} />}
    </SidePanel>
  );
}

function NetworkCharts({ view, post }: { view: RunView; post: PostId }) {
  const { network } = useText();
  const text = usePost(view, post)?.text;
  return (
    <>
      <div className="part">
        <p className="quote clamp" dir="auto">
          {text ?? post}
        </p>
      </div>
      {NETWORK_MEASURES.map((measure) => (
        <Chart
          key={measure}
          view={view}
          title={network.measures[measure]}
          hint={network.measureHints[measure]}
          measure={measure}
          post={post}
        />
      ))}
      <Chart view={view} title={network.map.title} measure={null} post={post} />
    </>
  );
}

function ThreadCharts({ view }: { view: RunView }) {
  const { charts, mood } = useText();
  const [post, setPost] = useState("p1");
  const [dimension, setDimension] = useState<keyof Mood>("anger");
  const posts = openingPosts(view.plan.posts);
  return (
    <>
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
    </>
  );
}
