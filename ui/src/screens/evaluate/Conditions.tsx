import { useState } from "react";
import type { Grouping, RunId } from "../../api/generated";
import { Choice, optionsOf } from "../../components/Choice";
import { Checkbox, TextField } from "../../components/Field";
import { useText } from "../../i18n";
import { titleOf } from "../../lib/format";
import { usePickableRuns } from "../../live/store";
import "./evaluate.css";

interface Chosen {
  /** In the order in which they were ticked. */
  runs: RunId[];
  by: Grouping;
  name: string;
}

function usePlayedRuns() {
  return usePickableRuns().filter(({ turns_done }) => turns_done > 0);
}

/** A lab's only thread is ticked from the start. */
export function useChosen() {
  const runs = usePlayedRuns().map(({ id }) => id);
  return useState<Chosen>({ runs: runs.length === 1 ? runs : [], by: "run", name: "" });
}

/** The runs that an evaluation or a study compares, and what makes a condition of them. */
export function Conditions({ chosen, onChosen }: { chosen: Chosen; onChosen: (chosen: Chosen) => void }) {
  const { evaluate } = useText();
  const runs = usePlayedRuns();
  const tick = (id: RunId, isOn: boolean) =>
    onChosen({ ...chosen, runs: isOn ? [...chosen.runs, id] : chosen.runs.filter((other) => other !== id) });
  return (
    <>
      <div className="field" role="group" aria-label={evaluate.runs}>
        <span className="label">{evaluate.runs}</span>
        <div className="run-choices">
          {runs.map((run) => (
            <Checkbox
              key={run.id}
              name={run.id}
              label={`${run.id} · ${titleOf(run)}`}
              hint={evaluate.runFacts(run.model, run.turns_done)}
              checked={chosen.runs.includes(run.id)}
              onChecked={(isOn) => tick(run.id, isOn)}
            />
          ))}
          {runs.length === 0 && <p className="muted">{evaluate.noRuns}</p>}
        </div>
        {chosen.runs.length > 1 && <p className="hint">{evaluate.baseline(chosen.runs[0] ?? "")}</p>}
      </div>
      <div className="fields">
        <Choice
          label={evaluate.by}
          name="by"
          value={chosen.by}
          options={optionsOf(evaluate.groupings)}
          onValue={(by) => onChosen({ ...chosen, by })}
        />
        <TextField
          label={evaluate.name}
          name="title"
          placeholder={evaluate.namedAfterRuns}
          value={chosen.name}
          onValue={(name) => onChosen({ ...chosen, name })}
        />
      </div>
    </>
  );
}
