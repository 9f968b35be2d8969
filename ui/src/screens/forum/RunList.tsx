import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { GitFork, History } from "lucide-react";
import { useState } from "react";
import type { RunId, RunSummary } from "../../api/generated";
import { query, removedRunsQuery } from "../../api/queries";
import { Avatar } from "../../components/Avatar";
import { SearchBox } from "../../components/Field";
import { ListPane } from "../../components/ListPane";
import { Bin } from "../../components/records/Bin";
import { useLanguage, useText } from "../../i18n";
import { formatWhen, titleOf } from "../../lib/format";
import { useDebounced } from "../../lib/useDebounced";
import { withoutControls } from "../../live/store";
import { openComposer, openRun } from "../../state/place";
import { Status } from "./Status";

/** As many as leave room for the id and the chip. */
const facesOf = ({ memory }: RunSummary) => (memory === "carry" ? 1 : 3);

export function RunList({ runs, current }: { runs: RunSummary[]; current: RunId | null }) {
  const { forum, fork } = useText();
  const language = useLanguage();
  const [typed, setTyped] = useState("");
  const search = useDebounced(typed.trim(), 200);
  const found = useQuery({
    ...query("find_runs", { search, removed: false }),
    enabled: search !== "",
    placeholderData: keepPreviousData,
  });
  const removed = useQuery({ ...removedRunsQuery, select: withoutControls });
  const matches = search && found.data ? new Set(found.data.map(({ id }) => id)) : null;
  return (
    <ListPane
      title={forum.threads}
      add={forum.newThread}
      onAdd={openComposer}
      search={<SearchBox name="find-threads" label={forum.find} value={typed} onValue={setTyped} />}
      items={found.error ? [] : withoutControls(runs).filter(({ id }) => matches?.has(id) ?? true)}
      empty={found.error?.message ?? (matches ? forum.noneFound : undefined)}
      footer={<Bin removed={removed} heading={titleOf} />}
      current={current}
      onOpen={openRun}
      heading={titleOf}
      facts={(run) => (
        <>
          <span className="record-id">{run.id}</span>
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
