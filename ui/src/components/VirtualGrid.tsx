import { useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useEffect, useRef, type ReactNode } from "react";
import { useWidth } from "../lib/useWidth";

interface Props<T> {
  label: string;
  items: T[];
  keyOf: (item: T) => string;
  rowHeight: number;
  /** Each row is as high as its one item, and `rowHeight` is a guess. */
  fitted?: boolean;
  /** Without it, there is one column. */
  minColumnWidth?: number;
  /** The key of an item to keep in view. */
  current?: string | null;
  /** Called while the last item is near the view, to load more. */
  onEnd?: () => void;
  className: string;
  children: (item: T) => ReactNode;
}

/** A scrolling list, or grid of equal cells, that renders only those near the view. */
export function VirtualGrid<T>(props: Props<T>) {
  const {
    label,
    items,
    keyOf,
    rowHeight,
    fitted,
    minColumnWidth = Infinity,
    current,
    onEnd,
    className,
    children,
  } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const width = useWidth(scroller);

  const columns = Math.max(1, Math.floor(width / minColumnWidth));
  const listed = useCallback(
    (index: number) => {
      const item = items[index];
      return fitted && item ? keyOf(item) : index;
    },
    [fitted, items, keyOf],
  );
  const rows = useVirtualizer({
    getItemKey: listed,
    useFlushSync: !fitted,
    count: Math.ceil(items.length / columns),
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 12,
  });
  const currentRow = Math.floor(items.findIndex((item) => keyOf(item) === current) / columns);
  useEffect(() => {
    if (currentRow >= 0) rows.scrollToIndex(currentRow);
  }, [rows, currentRow]);

  const isAtEnd = (rows.getVirtualItems().at(-1)?.index ?? -1) === rows.options.count - 1;
  useEffect(() => {
    if (isAtEnd) onEnd?.();
  }, [isAtEnd, onEnd]);

  const cells = rows.getVirtualItems().flatMap(({ index, start }) =>
    items.slice(index * columns, (index + 1) * columns).map((item, column) => (
      <li
        key={keyOf(item)}
        ref={fitted ? rows.measureElement : undefined}
        data-index={index}
        style={{
          top: start,
          height: fitted ? undefined : rowHeight,
          left: `${(100 * column) / columns}%`,
          width: `${100 / columns}%`,
        }}
      >
        {children(item)}
      </li>
    )),
  );
  return (
    <div ref={scroller} className={`virtual ${className}`}>
      <ul aria-label={label} style={{ height: rows.getTotalSize() }}>
        {cells}
      </ul>
    </div>
  );
}
