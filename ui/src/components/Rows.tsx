import { GripVertical, Plus, Trash2 } from "lucide-react";
import { useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { useText } from "../i18n";
import { Button, IconButton } from "./Button";

interface Props<T> {
  /** What one row is called; rows are numbered after it. */
  noun: string;
  addLabel: string;
  rows: T[];
  blank: T;
  ordered?: boolean;
  onRows: (rows: T[]) => void;
  children: (row: T, onRow: (row: T) => void, label: string) => ReactNode;
}

/** A list whose rows can be added, changed, removed and, if it is ordered, dragged. */
export function Rows<T>({ noun, addLabel, rows, blank, ordered = false, onRows, children }: Props<T>) {
  const { people: text } = useText();
  const list = useRef<HTMLOListElement>(null);
  const [held, setHeld] = useState<number | null>(null);

  function commit(next: T[], focusRow: number, selector: string) {
    flushSync(() => onRows(next));
    list.current?.children[focusRow]?.querySelector<HTMLElement>(selector)?.focus();
  }
  function move(from: number, to: number) {
    if (to === from || to < 0 || to >= rows.length) return;
    commit(rows.toSpliced(from, 1).toSpliced(to, 0, ...rows.slice(from, from + 1)), to, ".grip");
  }
  function grab(event: PointerEvent, index: number) {
    event.currentTarget.setPointerCapture(event.pointerId);
    setHeld(index);
  }
  /** The held row goes after every other whose middle the pointer has passed. */
  function drag({ clientY }: PointerEvent) {
    if (held === null) return;
    const boxes = [...(list.current?.children ?? [])].map((row) => row.getBoundingClientRect());
    const to = boxes.filter(({ top, height }, index) => index !== held && top + height / 2 < clientY).length;
    setHeld(to);
    move(held, to);
  }
  function step(event: KeyboardEvent, index: number) {
    const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    move(index, index + direction);
  }

  return (
    <div className="rows">
      <ol ref={list}>
        {rows.map((row, index) => {
          const label = `${noun} ${index + 1}`;
          return (
            <li key={index} data-held={index === held}>
              {ordered && (
                <Button
                  variant="quiet"
                  className="button-icon grip"
                  icon={GripVertical}
                  aria-label={text.move(label)}
                  onPointerDown={(event) => grab(event, index)}
                  onPointerMove={drag}
                  onLostPointerCapture={() => setHeld(null)}
                  onKeyDown={(event) => step(event, index)}
                />
              )}
              <div className="grow">{children(row, (next) => onRows(rows.with(index, next)), label)}</div>
              <IconButton
                icon={Trash2}
                label={text.removeRow(label)}
                onClick={() => onRows(rows.toSpliced(index, 1))}
              />
            </li>
          );
        })}
      </ol>
      <Button variant="quiet" icon={Plus} onClick={() => commit([...rows, blank], rows.length, "textarea, input")}>
        {addLabel}
      </Button>
    </div>
  );
}
