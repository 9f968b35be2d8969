import { GitFork, History } from "lucide-react";
import type { RunId, RunSummary } from "../../api/generated";
import { Avatar } from "../../components/Avatar";
import { ListPane } from "../../components/ListPane";
import { useLanguage, useText } from "../../i18n";
import { formatWhen, titleOf } from "../../lib/format";
import { withoutControls } from "../../live/store";
import { openComposer, openRun } from "../../state/place";
import { Status } from "./Status";

/** As many as leave room for the id and the chip. */
const facesOf = ({ memory }: RunSummary) => (memory === "carry" ? 1 : 3);

export function RunList({ runs, current }: { runs: RunSummary[]; current: RunId | null }) {
  const { forum, fork } = useText();
  const language = useLanguage();
  return (
    <ListPane
      title={forum.threads}
      add={forum.newThread}
      onAdd={openComposer}
      items={withoutControls(runs)}
      current={current}
      onOpen={openRun}
      heading={titleOf}
      facts={(run) => (
        <>
          <span className="run-id">{run.id}</span>
          <span className="faces grow">
            {run.people.slice(0, facesOf(run)).map(({ id, name }) => (
              <Avatar key={id} person={id} name={name} size="small" />
            ))}
            {run.people.length > facesOf(run) && <span>+{run.people.length - facesOf(run)}</span>}
          </span>
          {run.memory === "carry" && (
            <span className="chip chip-accent carries" title={forum.carriesMemory}>
              <History aria-hidden />
              <span className="truncate">{forum.carriesMemoryShort}</span>
            </span>
          )}
          {run.fork && <GitFork role="img" aria-label={fork.branch(run.id)} />}
          {run.status === "finished" ? (
            <time dateTime={run.created}>{formatWhen(run.created, language)}</time>
          ) : (
            <Status status={run.status} />
          )}
        </>
      )}
    />
  );
}
