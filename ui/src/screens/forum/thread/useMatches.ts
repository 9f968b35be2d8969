import { useEffect, useMemo, useState } from "react";
import { matchesIn, type Match } from "./matches";
import type { Row } from "./tree";
import { bringIntoView } from "./useFollow";

/** The matches of a search, one of which is kept in view. It stays the same one while replies arrive above it. */
export function useMatches(rows: Row[], search: string, scroller: HTMLElement | null) {
  const matches = useMemo(() => matchesIn(rows, search), [rows, search]);
  const [chosen, setChosen] = useState<Match & { search: string }>();
  const isChosen = ({ entry, start }: Match) =>
    search === chosen?.search && entry === chosen.entry && start === chosen.start;
  const place = Math.max(0, matches.findIndex(isChosen));
  const current = matches[place];

  useEffect(() => {
    if (current?.entry) bringIntoView(() => scroller?.querySelector("mark[aria-current=true]"), "center");
  }, [scroller, search, chosen, current?.entry, current?.start]);

  function step(by: 1 | -1) {
    const next = matches.at((place + by) % matches.length);
    setChosen(next && { ...next, search });
  }
  return { count: matches.length, place, current, step };
}
