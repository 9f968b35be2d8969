import { useEffect, useLayoutEffect, useRef, useState, type RefObject } from "react";
import type { Draft, TurnId } from "../../../api/generated";
import { draftToFollow } from "./tree";

const SCROLLING_KEYS = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End", " "];

/** Keeps a draft in view until the user scrolls or clicks in the thread. */
export function useFollow(scroller: RefObject<HTMLElement | null>, drafts: Draft[], suspended: boolean) {
  const [wanted, setFollowing] = useState(true);
  const followed = useRef<TurnId | null>(null);
  const following = wanted && !suspended;

  useEffect(() => {
    const element = scroller.current;
    const listening = new AbortController();
    const options = { passive: true, signal: listening.signal };
    for (const type of ["wheel", "touchmove", "pointerdown"]) {
      element?.addEventListener(type, () => setFollowing(false), options);
    }
    const onKeyDown = ({ key }: KeyboardEvent) => {
      if (SCROLLING_KEYS.includes(key)) setFollowing(false);
    };
    window.addEventListener("keydown", onKeyDown, options);
    return () => listening.abort();
  }, [scroller]);

  useLayoutEffect(() => {
    if (!following) return;
    followed.current = draftToFollow(drafts, followed.current);
    if (followed.current) turnElement(scroller.current, followed.current)?.scrollIntoView({ block: "nearest" });
  }, [scroller, drafts, following]);

  return { following, setFollowing };
}

export function turnElement(within: HTMLElement | null, turn: TurnId): HTMLElement | null {
  return within?.querySelector(`[data-turn="${CSS.escape(turn)}"]`) ?? null;
}
