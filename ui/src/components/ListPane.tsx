import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./Button";
import { VirtualGrid } from "./VirtualGrid";

interface Props<T> {
  title: string;
  /** The label of the button that adds an item. */
  add: string;
  onAdd: () => void;
  items: T[];
  current: string | null;
  onOpen: (id: string) => void;
  heading: (item: T) => string;
  facts: (item: T) => ReactNode;
  /** Above the title, in place of the items where there are none, and below them. */
  lead?: ReactNode;
  empty?: string;
  footer?: ReactNode;
  /** Between the title and the items. */
  search?: ReactNode;
}

const idOf = ({ id }: { id: string }) => id;

/** The left part of a `split`: what a screen has, with the one that is open marked. */
export function ListPane<T extends { id: string }>({
  title,
  add,
  onAdd,
  items,
  current,
  onOpen,
  heading,
  facts,
  lead,
  empty,
  footer,
  search,
}: Props<T>) {
  return (
    <section className="list pane" aria-label={title}>
      {lead}
      <header className="pane-header">
        <h2 className="grow truncate">{title}</h2>
        <Button icon={Plus} onClick={onAdd}>
          {add}
        </Button>
      </header>
      {search && <div className="list-search">{search}</div>}
      {empty && items.length === 0 && <p className="part hint">{empty}</p>}
      <VirtualGrid
        className="list-items"
        label={title}
        items={items}
        keyOf={idOf}
        rowHeight={66}
        fitted
        current={current}
      >
        {(item) => (
          <button
            type="button"
            className="list-item"
            data-id={item.id}
            aria-current={item.id === current}
            onClick={() => onOpen(item.id)}
          >
            <span className="clamp">{heading(item)}</span>
            <span className="list-item-facts">{facts(item)}</span>
          </button>
        )}
      </VirtualGrid>
      {footer && <footer className="list-footer">{footer}</footer>}
    </section>
  );
}
