import { useCallback, useState } from "react";
import { flushSync } from "react-dom";
import type { RunId, Turn, TurnId } from "../../../api/generated";
import { Pending } from "../../../components/Placeholder";
import { RecordNote } from "../../../components/records/RecordNote";
import { useKeys } from "../../../lib/keys";
import { useRun } from "../../../live/store";
import { openRun, togglePanel, usePlace } from "../../../state/place";
import { Charts } from "../charts/Charts";
import { BranchBar, type BranchView } from "../fork/BranchBar";
import { Comparison } from "../fork/Comparison";
import { Inspector } from "../inspector/Inspector";
import { Interview } from "../steer/Interview";
import { PostBox } from "../steer/PostBox";
import { useControls } from "../steer/useControls";
import { Caveats } from "./Caveats";
import { Interrupted, RunHeader } from "./RunHeader";
import { focusSearchBar } from "./SearchBar";
import { Thread } from "./Thread";
import "./thread.css";

export function RunPane({ run }: { run: RunId }) {
  const { view, fetched } = useRun(run);
  const selected = usePlace((place) => (place.run === run ? place.turn : null));
  const select = useCallback((turn: TurnId | null) => openRun(run, turn), [run]);
  const [answering, setAnswering] = useState<Turn | null>(null);
  const [branchView, setBranchView] = useState<BranchView>("compare");
  const [search, setSearch] = useState<string | null>(null);
  const controls = useControls(view?.summary);

  const inspected = view && [...view.turns, ...view.drafts].find(({ id }) => id === selected);
  const panel = usePlace((place) => (inspected ? null : place.panel));
  const closePanel = () => usePlace.setState({ panel: null });
  function openSearch() {
    flushSync(() => {
      setBranchView("thread");
      setSearch(search ?? "");
    });
    focusSearchBar();
  }
  useKeys({
    "mod+f": openSearch,
    Escape: inspected
      ? () => select(null)
      : panel
        ? closePanel
        : search !== null
          ? () => setSearch(null)
          : controls.pause,
    p: controls.pause ?? controls.resume,
    s: controls.step,
    c: () => togglePanel("charts"),
    i: () => togglePanel("interview"),
  });

  if (!view) return <Pending query={fetched} />;
  const { fork } = view.summary;
  const selection = { selected: inspected?.id ?? null, onSelect: select };
  return (
    <>
      <section className="run pane grow" data-run={run} data-status={view.summary.status}>
        <RunHeader view={view} controls={controls} panel={panel} onSearch={openSearch} />
        <RecordNote note={view.summary.note} />
        <Interrupted view={view} controls={controls} />
        <Caveats summary={view.summary} />
        {fork && <BranchBar fork={fork} plan={view.plan} shown={branchView} onShown={setBranchView} />}
        {fork?.difference.kind === "change" && branchView === "compare" ? (
          <Comparison branch={view} fork={fork} {...selection} />
        ) : (
          <>
            <Thread view={view} search={search} onSearch={setSearch} {...selection} />
            <PostBox
              summary={view.summary}
              controls={controls}
              answering={answering}
              onAnswered={() => setAnswering(null)}
            />
          </>
        )}
      </section>
      {inspected && (
        <Inspector
          entry={inspected}
          plan={view.plan}
          onAnswer={(turn) => {
            setBranchView("thread");
            setAnswering(turn);
          }}
          onClose={() => select(null)}
        />
      )}
      {panel === "charts" && <Charts view={view} onClose={closePanel} />}
      {panel === "interview" && <Interview summary={view.summary} onClose={closePanel} />}
    </>
  );
}
