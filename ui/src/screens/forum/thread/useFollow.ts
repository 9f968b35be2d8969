import { useEffect, useLayoutEffect, useState } from "react";
import type { Draft, TurnId } from "../../../api/generated";
import { draftToFollow } from "./tree";

const SCROLLING_KEYS = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End", " "];

/** Keeps a draft in view until the user scrolls or clicks in the thread. */
export function useFollow(scroller: HTMLElement | null, drafts: Draft[], suspended: boolean) {
  const [wanted, setFollowing] = useState(true);
  const [last, setLast] = useState<TurnId | null>(null);
  const following = wanted && !suspended;
  const followed = following ? draftToFollow(drafts, last) : null;
  if (followed !== last) setLast(followed);

  useEffect(() => {
    const listening = new AbortController();
    const options = { passive: true, signal: listening.signal };
    for (const type of ["wheel", "touchmove", "pointerdown"]) {
      scroller?.addEventListener(type, () => setFollowing(false), options);
    }
    const onKeyDown = ({ key }: KeyboardEvent) => {
      if (SCROLLING_KEYS.includes(key)) setFollowing(false);
    };
    window.addEventListener("keydown", onKeyDown, options);
    return () => listening.abort();
  }, [scroller]);

  useLayoutEffect(() => {
    if (followed) reveal(scroller, followed);
  }, [scroller, drafts, followed]);

  return { following, followed, setFollowing };
}

export function reveal(scroller: HTMLElement | null, turn: TurnId): void {
  bringIntoView(() => turnElement(scroller, turn), "nearest");
}

export function bringIntoView(find: () => Element | null | undefined, block: ScrollLogicalPosition): void {
  const scroll = () => find()?.scrollIntoView({ block });
  scroll();
  // The rows around it may only be measured once they are in view, which moves it.
  requestAnimationFrame(() => requestAnimationFrame(scroll));
}

export function turnElement(within: HTMLElement | null, turn: TurnId): HTMLElement | null {
  return within?.querySelector(`[data-turn="${CSS.escape(turn)}"]`) ?? null;
}
