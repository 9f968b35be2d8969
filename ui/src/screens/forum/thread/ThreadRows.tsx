import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useMemo } from "react";
import { ThreadRow, type Selection } from "./Responses";
import { turnsIn, type Row } from "./tree";

const USUAL_HEIGHT = 76;
const BEYOND_THE_VIEW = 16;

interface Props extends Selection {
  rows: Row[];
  scroller: HTMLElement | null;
  /** These posts and turns are on the page wherever the view is, so that they can be focused and scrolled to. */
  kept: (string | null)[];
}

/** Only the rows near the view are rendered, so a long thread scrolls like a short one. */
export function ThreadRows({ rows, scroller, kept, ...selection }: Props) {
  const places = useMemo(
    () => new Map(rows.flatMap((row, place) => [row.entry.id, ...turnsIn(row)].map((id) => [id, place]))),
    [rows],
  );
  const keptPlaces = kept.flatMap((id) => places.get(id ?? "") ?? []);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller,
    getItemKey: useCallback((place: number) => rows[place]?.entry.id ?? place, [rows]),
    estimateSize: () => USUAL_HEIGHT,
    overscan: BEYOND_THE_VIEW,
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), ...keptPlaces])].sort((a, b) => a - b),
    useFlushSync: false,
  });
  return (
    <ol className="thread-rows" style={{ height: list.getTotalSize() }}>
      {list.getVirtualItems().map(({ key, index, start }) => {
        const row = rows[index];
        return (
          row && (
            <li
              key={key}
              ref={list.measureElement}
              style={{ top: start }}
              data-index={index}
              data-thread={row.thread}
              data-parent={row.parent?.id}
            >
              <ThreadRow row={row} {...selection} />
            </li>
          )
        );
      })}
    </ol>
  );
}
