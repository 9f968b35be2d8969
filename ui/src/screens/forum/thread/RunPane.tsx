import { useCallback } from "react";
import type { RunId, TurnId } from "../../../api/generated";
import { useCommand } from "../../../api/queries";
import { Pending } from "../../../components/Placeholder";
import { useText } from "../../../i18n";
import { useKeys } from "../../../lib/keys";
import { useRun } from "../../../live/store";
import { openRun, usePlace } from "../../../state/place";
import { notify } from "../../../state/toasts";
import { Inspector } from "../inspector/Inspector";
import { Interrupted, RunHeader } from "./RunHeader";
import { Thread } from "./Thread";
import "./thread.css";

export function RunPane({ run }: { run: RunId }) {
  const { view, fetched } = useRun(run);
  const selected = usePlace((place) => (place.run === run ? place.turn : null));
  const select = useCallback((turn: TurnId | null) => openRun(run, turn), [run]);
  const t = useText();
  const cancel = useCommand("cancel", {
    onSuccess: (wasHere) => {
      if (!wasHere) notify("error", t.forum.playsElsewhere);
    },
  });
  const stop = () => cancel.mutate({ task: { kind: "run", run } });

  const inspected = view && [...view.turns, ...view.drafts].find(({ id }) => id === selected);
  useKeys({ Escape: inspected ? () => select(null) : view?.summary.status === "running" ? stop : undefined });

  if (!view) return <Pending query={fetched} />;
  return (
    <>
      <section className="run pane grow" data-run={run} data-status={view.summary.status}>
        <RunHeader view={view} onStop={stop} escapeStops={!inspected} />
        <Interrupted summary={view.summary} />
        <Thread view={view} selected={inspected?.id ?? null} onSelect={select} />
      </section>
      {inspected && <Inspector entry={inspected} onClose={() => select(null)} />}
    </>
  );
}
