import { ArrowDown, ArrowUp, Plus, Trash2 } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { Button, IconButton } from "./Button";
import { useText } from "../i18n";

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

/** A list whose rows can be added, changed, removed and, if it is ordered, moved. */
export function Rows<T>({ noun, addLabel, rows, blank, ordered = false, onRows, children }: Props<T>) {
  const { people: text } = useText();
  const list = useRef<HTMLOListElement>(null);

  function commit(next: T[], focusRow: number, selector: string) {
    flushSync(() => onRows(next));
    const row = list.current?.children[focusRow];
    (row?.querySelector<HTMLElement>(`${selector}:enabled`) ?? row?.querySelector("textarea"))?.focus();
  }
  function move(row: T, from: number, step: 1 | -1) {
    commit(rows.toSpliced(from, 1).toSpliced(from + step, 0, row), from + step, `[data-step="${step}"]`);
  }

  return (
    <div className="rows">
      <ol ref={list}>
        {rows.map((row, index) => {
          const label = `${noun} ${index + 1}`;
          return (
            <li key={index}>
              <div className="grow">{children(row, (next) => onRows(rows.with(index, next)), label)}</div>
              {ordered && (
                <>
                  <IconButton
                    icon={ArrowUp}
                    label={text.moveUp(label)}
                    data-step={-1}
                    disabled={index === 0}
                    onClick={() => move(row, index, -1)}
                  />
                  <IconButton
                    icon={ArrowDown}
                    label={text.moveDown(label)}
                    data-step={1}
                    disabled={index === rows.length - 1}
                    onClick={() => move(row, index, 1)}
                  />
                </>
              )}
              <IconButton
                icon={Trash2}
                label={text.removeRow(label)}
                onClick={() => onRows(rows.toSpliced(index, 1))}
              />
            </li>
          );
        })}
      </ol>
      <Button variant="quiet" icon={Plus} onClick={() => commit([...rows, blank], rows.length, "textarea")}>
        {addLabel}
      </Button>
    </div>
  );
}
