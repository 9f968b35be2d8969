import { ArrowDownToLine } from "lucide-react";
import { useEffect, useMemo, useRef, type RefObject } from "react";
import type { RunView, TurnId } from "../../../api/generated";
import { Button } from "../../../components/Button";
import { Notice } from "../../../components/Notice";
import { WorkProgress } from "../../../components/WorkProgress";
import { useText } from "../../../i18n";
import { useKeys } from "../../../lib/keys";
import { useWork } from "../../../live/store";
import { PostCard, RunFacts } from "./PostCard";
import { Reactions, Replies, type Selection } from "./Responses";
import { buildThreads } from "./tree";
import { turnElement, useFollow } from "./useFollow";

export function Thread({ view, selected, onSelect }: { view: RunView } & Selection) {
  const { forum } = useText();
  const scroller = useRef<HTMLDivElement>(null);
  const { plan } = view;
  const threads = useMemo(
    () => buildThreads(plan.posts, view.turns, view.drafts),
    [plan.posts, view.turns, view.drafts],
  );
  const work = useWork({ kind: "run", run: view.summary.id });
  const { following, setFollowing } = useFollow(scroller, view.drafts, selected !== null);
  const running = view.summary.status === "running";
  useRevealed(scroller, selected);

  function move(step: 1 | -1) {
    const turns = [...(scroller.current?.querySelectorAll<HTMLElement>("[data-turn]") ?? [])];
    const focused = turns.findIndex((turn) => turn === document.activeElement);
    const from = focused >= 0 ? focused : turns.findIndex((turn) => turn.dataset.turn === selected);
    const next = from >= 0 ? turns[from + step] : turns.at(step > 0 ? 0 : -1);
    setFollowing(false);
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest" });
    if (selected && next?.dataset.turn) onSelect(next.dataset.turn);
  }
  function follow() {
    onSelect(null);
    setFollowing(true);
  }
  useKeys({ j: () => move(1), k: () => move(-1), f: running ? follow : undefined });

  return (
    <div className="thread">
      <div ref={scroller} className="pane-body">
        <div className="column">
          <RunFacts plan={plan} />
          {isOneSided(view) && <Notice tone="warning">{forum.oneSided}</Notice>}
          {threads.map(({ entry: post, reactions, replies }) => (
            <section key={post.id} className="post-thread">
              <PostCard post={post}>
                <Reactions turns={reactions} selected={selected} onSelect={onSelect} />
              </PostCard>
              <Replies branches={replies} depth={0} selected={selected} onSelect={onSelect} />
            </section>
          ))}
          {work?.progress && (
            <div className="card preparing">
              <h2>{forum.preparing}</h2>
              <WorkProgress work={work} />
              <p className="hint">{forum.preparingNote}</p>
            </div>
          )}
          <p className="thread-end hint">
            {running && !work?.progress && view.turns.length + view.drafts.length === 0 && forum.starting}
            {!running &&
              view.turns.length > 0 &&
              (threads.some(({ replies }) => replies.length > 0) ? forum.hint : forum.noReplies)}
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

/** A debate whose opening statements all took one side. */
function isOneSided({ plan, turns }: RunView): boolean {
  const stances = new Set(turns.filter(({ round }) => round === 1).map(({ stance }) => stance));
  return (
    plan.mode === "debate" && turns.length >= plan.people.length && !(stances.has("agree") && stances.has("disagree"))
  );
}

/** Brings the selected turn into view, and hands focus back to it when the inspector closes. */
function useRevealed(scroller: RefObject<HTMLElement | null>, selected: TurnId | null): void {
  const last = useRef<TurnId | null>(null);
  useEffect(() => {
    if (selected) turnElement(scroller.current, selected)?.scrollIntoView({ block: "nearest" });
    else if (last.current) turnElement(scroller.current, last.current)?.focus({ preventScroll: true });
    last.current = selected;
  }, [scroller, selected]);
}
