import { Plus, TriangleAlert } from "lucide-react";
import { useState } from "react";
import type { Person } from "../../../api/generated";
import { Button } from "../../../components/Button";
import { Notice } from "../../../components/Notice";
import { useText } from "../../../i18n";
import { PanelDialog } from "./PanelDialog";
import { openPanel } from "./store";
import { usePanels } from "./usePanels";
import "./panels.css";

interface Props {
  people: Person[];
  current: string | null;
  /** The gallery's search, which a new panel starts from. */
  search: string;
}

/** The panels as a row of filters over the gallery. */
export function PanelList({ people, current, search }: Props) {
  const t = useText();
  const text = t.people.panels;
  const { data: panels, error, refetch } = usePanels();
  const [isMaking, setIsMaking] = useState(false);
  if (error) {
    const retry = <Button onClick={() => void refetch()}>{t.retry}</Button>;
    return (
      <Notice tone="error" actions={retry}>
        {error.message}
      </Notice>
    );
  }
  return (
    <div className="panel-list" role="group" aria-label={text.title} aria-busy={!panels}>
      <span className="label">{text.title}</span>
      {panels?.length === 0 && <span className="hint">{text.none}</span>}
      {panels && panels.length > 0 && (
        <button type="button" className="panel-tab" aria-pressed={current === null} onClick={() => openPanel(null)}>
          {text.everybody}
        </button>
      )}
      {panels?.map(({ name, people, problem }) => (
        <button
          key={name}
          type="button"
          className="panel-tab"
          data-panel={name}
          title={name}
          aria-pressed={name === current}
          onClick={() => openPanel(name === current ? null : name)}
        >
          <span className="truncate">{name}</span>
          <span className="hint figure">{people.length}</span>
          {problem && <TriangleAlert role="img" aria-label={text.hasProblem} />}
        </button>
      ))}
      <Button variant="quiet" icon={Plus} disabled={people.length === 0} onClick={() => setIsMaking(true)}>
        {text.create}
      </Button>
      {isMaking && <PanelDialog people={people} search={search} onClose={() => setIsMaking(false)} />}
    </div>
  );
}
