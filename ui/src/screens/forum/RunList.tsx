import { GitFork, Plus } from "lucide-react";
import type { RunId, RunSummary } from "../../api/generated";
import { Avatar } from "../../components/Avatar";
import { Button } from "../../components/Button";
import { VirtualGrid } from "../../components/VirtualGrid";
import { useLanguage, useText } from "../../i18n";
import { formatWhen } from "../../lib/format";
import { openComposer, openRun } from "../../state/place";
import { Status } from "./Status";

const FACES = 5;
/** More than two lines can show. */
const EXCERPT = 200;

export function RunList({ runs, current }: { runs: RunSummary[]; current: RunId | null }) {
  const { forum, fork } = useText();
  const language = useLanguage();
  return (
    <section className="runs pane" aria-label={forum.threads}>
      <header className="pane-header">
        <h2 className="grow">{forum.threads}</h2>
        <Button icon={Plus} onClick={openComposer}>
          {forum.newThread}
        </Button>
      </header>
      <VirtualGrid
        className="runs-list"
        label={forum.threads}
        items={runs.filter(({ fork }) => fork?.difference.kind !== "seed")}
        keyOf={(run) => run.id}
        rowHeight={84}
        current={current}
      >
        {(run) => (
          <button
            type="button"
            className="run-item"
            data-run={run.id}
            aria-current={run.id === current}
            onClick={() => openRun(run.id)}
          >
            <span className="clamp">{(run.name ?? run.post).slice(0, EXCERPT)}</span>
            <span className="run-item-facts">
              <span className="faces grow">
                {run.people.slice(0, FACES).map(({ id, name }) => (
                  <Avatar key={id} person={id} name={name} size="small" />
                ))}
                {run.people.length > FACES && <span>+{run.people.length - FACES}</span>}
              </span>
              {run.fork && <GitFork role="img" aria-label={fork.branch(run.id)} />}
              {run.status === "finished" ? (
                <time dateTime={run.created}>{formatWhen(run.created, language)}</time>
              ) : (
                <Status status={run.status} />
              )}
            </span>
          </button>
        )}
      </VirtualGrid>
    </section>
  );
}
