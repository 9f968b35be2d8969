import { useState } from "react";
import type { Split } from "../../../api/generated";
import { optionsOf } from "../../../components/Choice";
import { Select } from "../../../components/Field";
import { FigureTable } from "../../../components/FigureTable";
import { FigureText } from "../../../components/FigureText";
import { useText } from "../../../i18n";
import { letterOf } from "./letters";

/** What one group at a time would do with each wording. */
export function ActionTables({ splits }: { splits: Split[] }) {
  const { messageTest: text, predict } = useText();
  const [chosen, setChosen] = useState("");
  const split = splits.find(({ group }) => group === chosen) ?? splits[0];
  if (!split) return null;
  const actions = optionsOf(text.actions);
  const columns = actions.map(([, label]) => label);
  const cells = (figures: Split["actions"][number], as: "share" | "points") =>
    actions.map(([action]) => figures[action] && <FigureText key={action} figure={figures[action]} as={as} />);
  const groups = splits.length > 1 && (
    <Select name="action-group" aria-label={text.group} value={split.group} onValue={setChosen}>
      {splits.map(({ group }) => (
        <option key={group} value={group}>
          {group || predict.everybody}
        </option>
      ))}
    </Select>
  );
  return (
    <>
      <FigureTable
        name="actions"
        title={text.likelyActions}
        tools={groups}
        columns={columns}
        rows={split.actions.map((figures, place) => [text.wording(letterOf(place)), cells(figures, "share")])}
      >
        <p className="hint">{text.actionsHint}</p>
      </FigureTable>
      {split.action_differences.length > 0 && (
        <FigureTable
          name="action-differences"
          title={text.actionDifferences}
          tools={groups && <span className="hint">{split.group || predict.everybody}</span>}
          columns={columns}
          rows={split.action_differences.map((figures, place) => [
            `${letterOf(place + 1)} − A`,
            cells(figures, "points"),
          ])}
        >
          <p className="hint">{text.differencesHint}</p>
        </FigureTable>
      )}
    </>
  );
}
