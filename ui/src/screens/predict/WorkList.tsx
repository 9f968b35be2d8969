import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { optionsOf } from "../../components/Choice";
import { ListPane } from "../../components/ListPane";
import { Segmented } from "../../components/Segmented";
import { useLanguage, useText } from "../../i18n";
import { formatWhen } from "../../lib/format";
import { useKeys } from "../../lib/keys";
import { usePredictForm } from "./store";

interface Props<T> {
  list: UseQueryResult<T[]>;
  empty: string;
  current: string | null;
  onAdd: () => void;
  onOpen: (id: string) => void;
  heading: (item: T) => string;
  /** What stands between its id and its date. */
  detail: (item: T) => string;
  footer: ReactNode;
}

/** The saved work of one kind, under the switch between the kinds. */
export function WorkList<T extends { id: string; created: string }>({ list, empty, detail, ...pane }: Props<T>) {
  const { predict } = useText();
  const language = useLanguage();
  const kind = usePredictForm((form) => form.kind);
  useKeys({ n: pane.onAdd });
  function switchTo(next: typeof kind) {
    usePredictForm.setState({ kind: next });
    // The other kind's list has a switch of its own, which takes the focus from this one.
    requestAnimationFrame(() => document.querySelector<HTMLElement>(".work-kinds [aria-checked=true]")?.focus());
  }
  return (
    <ListPane
      {...pane}
      lead={
        <div className="work-kinds">
          <Segmented label={predict.kind} value={kind} onValue={switchTo} options={optionsOf(predict.kinds)} />
        </div>
      }
      title={predict.kinds[kind]}
      add={predict.add}
      items={list.data ?? []}
      empty={list.data && empty}
      facts={(item) => (
        <>
          <span className="record-id">{item.id}</span>
          <span className="grow truncate">{detail(item)}</span>
          <time dateTime={item.created}>{formatWhen(item.created, language)}</time>
        </>
      )}
    />
  );
}
