import { useCallback, useState } from "react";
import { flushSync } from "react-dom";
import type { RunId, Turn, TurnId } from "../../../api/generated";
import { Pending } from "../../../components/Placeholder";
import { RecordNote } from "../../../components/records/RecordNote";
import { SidePanel } from "../../../components/SidePanel";
import { useText } from "../../../i18n";
import { useKeys } from "../../../lib/keys";
import { useRun } from "../../../live/store";
import { openRun, togglePanel, usePlace } from "../../../state/place";
import { Charts } from "../charts/Charts";
import { BranchBar, type BranchView } from "../fork/BranchBar";
import { Comparison } from "../fork/Comparison";
import { ForkDialog } from "../fork/ForkDialog";
import { roundAsForkPoint } from "../fork/changes";
import { Inspector } from "../inspector/Inspector";
import { NetworkView, OPENING_VIEW } from "../network/NetworkView";
import { WRITTEN_TURNS } from "../paged/filters";
import { PagedThread } from "../paged/PagedThread";
import { useTurn } from "../paged/useTurn";
import { Interview } from "../steer/Interview";
import { PostBox } from "../steer/PostBox";
import { useControls } from "../steer/useControls";
import { Caveats } from "./Caveats";
import { Interrupted, RunHeader } from "./RunHeader";
import { focusSearchBar } from "./SearchBar";
import { Thread } from "./Thread";
import "./thread.css";

export function RunPane({ run }: { run: RunId }) {
  const t = useText();
  const { view, fetched } = useRun(run);
  const selected = usePlace((place) => (place.run === run ? place.turn : null));
  const select = useCallback((turn: TurnId | null) => openRun(run, turn), [run]);
  const [answering, setAnswering] = useState<Turn | null>(null);
  const [branchView, setBranchView] = useState<BranchView>("compare");
  const [search, setSearch] = useState<string | null>(null);
  const [filters, setFilters] = useState(WRITTEN_TURNS);
  const [shown, setShown] = useState(OPENING_VIEW);
  const [isForking, setForking] = useState(false);
  const controls = useControls(view?.summary);

  const paged = useTurn(run, view?.paged ? selected : null, { keepsLast: true });
  const inspected = paged.turn ?? (view && [...view.turns, ...view.drafts].find(({ id }) => id === selected));
  const isInspecting = inspected !== undefined || paged.fetched.isError;
  const panel = usePlace((place) => (isInspecting ? null : place.panel));
  const closePanel = () => usePlace.setState({ panel: null });
  function openSearch() {
    flushSync(() => {
      setBranchView("thread");
      setShown({ ...shown, list: "turns" });
      setSearch(search ?? "");
    });
    focusSearchBar();
  }
  useKeys({
    "mod+f": openSearch,
    Escape: isInspecting
      ? () => select(null)
      : panel
        ? closePanel
        : search !== null
          ? () => setSearch(null)
          : controls.pause,
    p: controls.pause ?? controls.resume,
    s: controls.step,
    b: view?.plan.network && view.summary.turns_done > 0 && !inspected ? () => setForking(true) : undefined,
    c: () => togglePanel("charts"),
    i: () => togglePanel("interview"),
  });

  if (!view) return <Pending query={fetched} />;
  const { fork } = view.summary;
  const selection = { selected: view.paged ? selected : (inspected?.id ?? null), onSelect: select };
  const filtering = { filters, onFilters: setFilters, search, onSearch: setSearch };
  return (
    <>
      <section className="run pane grow" data-run={run} data-status={view.summary.status}>
        <RunHeader
          view={view}
          controls={controls}
          panel={panel}
          onSearch={openSearch}
          onFork={() => setForking(true)}
        />
        <RecordNote note={view.summary.note} />
        <Interrupted view={view} controls={controls} />
        <Caveats summary={view.summary} />
        {fork && <BranchBar fork={fork} plan={view.plan} shown={branchView} onShown={setBranchView} />}
        {fork?.difference.kind === "change" && branchView === "compare" ? (
          <Comparison branch={view} fork={fork} {...selection} />
        ) : (
          <>
            {view.plan.network ? (
              <NetworkView view={view} shown={shown} onShown={setShown} {...filtering} {...selection} />
            ) : view.paged ? (
              <PagedThread view={view} {...filtering} {...selection} />
            ) : (
              <Thread view={view} search={search} onSearch={setSearch} {...selection} />
            )}
            <PostBox
              summary={view.summary}
              controls={controls}
              answering={answering}
              shownPerson={filters.person}
              onAnswered={() => setAnswering(null)}
              onPosted={({ id, reply_to }) => reply_to === null && setShown({ post: id, round: null, list: "posts" })}
            />
          </>
        )}
      </section>
      {inspected && (
        <Inspector
          entry={inspected}
          view={view}
          onAnswer={(turn) => {
            setBranchView("thread");
            setAnswering(turn);
          }}
          onClose={() => select(null)}
        />
      )}
      {isInspecting && !inspected && (
        <SidePanel label={t.turn.inspector} heading={<h2 className="grow">{selected}</h2>} onClose={() => select(null)}>
          <Pending query={paged.fetched} />
        </SidePanel>
      )}
      {isForking && (
        <ForkDialog
          view={view}
          point={roundAsForkPoint(view, shown.round ?? 1, shown.post)}
          onClose={() => setForking(false)}
        />
      )}
      {panel === "charts" && <Charts view={view} shownPost={shown.post} onClose={closePanel} />}
      {panel === "interview" && <Interview summary={view.summary} onClose={closePanel} />}
    </>
  );
}
