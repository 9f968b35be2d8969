import { useQuery } from "@tanstack/react-query";
import { removedRunsQuery } from "../../api/queries";
import { Pending } from "../../components/Placeholder";
import { useKeys } from "../../lib/keys";
import { useRuns, withoutControls } from "../../live/store";
import { openComposer, usePlace } from "../../state/place";
import { Composer } from "./composer/Composer";
import { RunList } from "./RunList";
import { RunPane } from "./thread/RunPane";
import { Welcome } from "./Welcome";
import "./forum.css";

export function ForumScreen() {
  const { runs, fetched } = useRuns();
  const { run, composing } = usePlace();
  const removed = useQuery(removedRunsQuery).data ?? [];
  useKeys({ n: openComposer });

  if (!runs) return <Pending query={fetched} />;
  const shown = composing ? undefined : (runs.find(({ id }) => id === run) ?? withoutControls(runs)[0]);
  return (
    <div className="split">
      {runs.length + removed.length > 0 && <RunList runs={runs} current={shown?.id ?? null} />}
      {shown ? <RunPane key={shown.id} run={shown.id} /> : composing ? <Composer /> : <Welcome />}
    </div>
  );
}
