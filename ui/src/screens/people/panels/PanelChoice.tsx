import type { PersonId } from "../../../api/generated";
import { Select } from "../../../components/Field";
import { useText } from "../../../i18n";
import { usePanels } from "./usePanels";
import "./panels.css";

/** Picks a panel's people at once, and names the panel for as long as exactly those are picked. */
export function PanelChoice({ picked, onPicked }: { picked: PersonId[]; onPicked: (people: PersonId[]) => void }) {
  const text = useText().people.panels;
  const panels = usePanels().data?.filter(({ people }) => people.length > 0) ?? [];
  if (panels.length === 0) return null;
  const chosen = new Set(picked);
  const current = panels.find(({ people }) => people.length === chosen.size && people.every((id) => chosen.has(id)));
  return (
    <div className="panel-choice">
      <Select
        name="pick_panel"
        aria-label={text.pick}
        value={current?.name ?? ""}
        onValue={(next) => onPicked(panels.find(({ name }) => name === next)?.people ?? [])}
      >
        <option value="">{text.pick}</option>
        {panels.map(({ name, people }) => (
          <option key={name} value={name}>
            {name} ({people.length})
          </option>
        ))}
      </Select>
      {current && current.targets.length > 0 && <span className="hint">{text.weightsUnused}</span>}
    </div>
  );
}
