import { ArrowDownToLine } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { RunView, TurnId } from "../../../api/generated";
import { Button } from "../../../components/Button";
import { Notice } from "../../../components/Notice";
import { useText } from "../../../i18n";
import { useKeys } from "../../../lib/keys";
import { useWork } from "../../../live/store";
import { Readings, readingsIn } from "./Claim";
import { Searched } from "./Highlighted";
import { Preparing } from "./Preparing";
import type { Selection } from "./Responses";
import { RunFacts } from "./RunFacts";
import { SearchBar } from "./SearchBar";
import { ThreadRows } from "./ThreadRows";
import { buildThreads, flatten, isFiltered, turnsIn } from "./tree";
import { reveal, turnElement, useFollow } from "./useFollow";
import { useMatches } from "./useMatches";

interface Props extends Selection {
  view: RunView;
  /** Null while the search bar is closed. */
  search: string | null;
  onSearch: (search: string | null) => void;
}

export function Thread({ view, search, onSearch, selected, onSelect }: Props) {
  const { forum } = useText();
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const [focused, setFocused] = useState<TurnId | null>(null);
  const { plan } = view;
  const rows = useMemo(
    () => flatten(buildThreads(plan.posts, view.turns, view.drafts)),
    [plan.posts, view.turns, view.drafts],
  );
  const readings = useMemo(() => readingsIn(view.turns), [view.turns]);
  const work = useWork({ kind: "run", run: view.summary.id });
  const { following, followed, setFollowing } = useFollow(scroller, view.drafts, selected !== null);
  const running = view.summary.status === "running";
  useRevealed(scroller, selected);
  const { current, step: stepMatch, ...found } = useMatches(rows, search ?? "", scroller);
  const searched = useMemo(() => ({ search: search ?? "", current }), [search, current]);

  function find(text: string | null) {
    if (text) setFollowing(false);
    onSearch(text);
  }
  function move(step: 1 | -1) {
    const turns = rows.flatMap(turnsIn);
    const from = turns.indexOf(turnAround(document.activeElement) ?? selected ?? "");
    const next = from >= 0 ? turns[from + step] : turns.at(step > 0 ? 0 : -1);
    if (!next) return;
    flushSync(() => {
      setFollowing(false);
      setFocused(next);
    });
    turnElement(scroller, next)?.focus({ preventScroll: true });
    reveal(scroller, next);
    if (selected) onSelect(next);
  }
  function follow() {
    onSelect(null);
    onSearch(null);
    setFollowing(true);
  }
  useKeys({ j: () => move(1), k: () => move(-1), f: running ? follow : undefined });

  return (
    <div className="thread">
      {search !== null && <SearchBar search={search} onSearch={find} {...found} onStep={stepMatch} />}
      <div ref={setScroller} className="pane-body" onFocus={({ target }) => setFocused(turnAround(target) ?? null)}>
        <div className="column">
          <RunFacts plan={plan} models={view.summary.models} />
          {isOneSided(view) && <Notice tone="warning">{forum.oneSided}</Notice>}
          <Readings value={readings}>
            <Searched value={searched}>
              <ThreadRows
                rows={rows}
                scroller={scroller}
                kept={[selected, focused, followed, current?.entry ?? null]}
                selected={selected}
                onSelect={onSelect}
              />
            </Searched>
          </Readings>
          <Preparing run={view.summary.id} />
          <p className="thread-end hint">
            {running && !work?.progress && view.turns.length + view.drafts.length === 0 && forum.starting}
            {!running && view.turns.length > 0 && (rows.some(({ parent }) => parent) ? forum.hint : forum.noReplies)}
          </p>
        </div>
      </div>
      {running && !following && (
        <Button className="thread-follow" icon={ArrowDownToLine} keys="F" onClick={follow}>
          {forum.follow}
        </Button>
      )}
    </div>
  );
}

function turnAround(element: Element | null): TurnId | undefined {
  return element?.closest<HTMLElement>(".thread [data-turn]")?.dataset.turn;
}

/** A debate whose opening statements all took one side. */
function isOneSided({ plan, turns }: RunView): boolean {
  const openings = turns.filter(({ round }) => round === 1);
  if (openings.some(isFiltered)) return false;
  const stances = new Set(openings.map(({ stance }) => stance));
  return (
    plan.mode === "debate" && turns.length >= plan.people.length && !(stances.has("agree") && stances.has("disagree"))
  );
}

/** Brings the selected turn into view, and hands focus back to it when the inspector closes. */
function useRevealed(scroller: HTMLElement | null, selected: TurnId | null): void {
  const last = useRef<TurnId | null>(null);
  useEffect(() => {
    if (selected) reveal(scroller, selected);
    else if (last.current) turnElement(scroller, last.current)?.focus({ preventScroll: true });
    last.current = selected;
  }, [scroller, selected]);
}
