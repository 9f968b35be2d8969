// The parts that the results of a message test and of a survey share.

import type { BarChart, GroupShare } from "../../api/generated";
import { call } from "../../api/transport";
import { ChartCard } from "../../components/ChartCard";
import { Select } from "../../components/Field";
import { useText } from "../../i18n";
import { MakeUp } from "../people/panels/MakeUp";

interface SplitProps {
  attributes: string[];
  by: string | null;
  onBy: (by: string | null) => void;
}

export function SplitBy({ attributes, by, onBy }: SplitProps) {
  const { predict } = useText();
  const known = new Map(Object.entries(predict.traits));
  return (
    <label className="row split-by">
      <span className="label">{predict.splitBy}</span>
      <Select name="split" disabled={attributes.length === 0} value={by ?? ""} onValue={(next) => onBy(next || null)}>
        <option value="">{predict.noSplit}</option>
        {attributes.map((attribute) => (
          <option key={attribute} value={attribute}>
            {known.get(attribute) ?? attribute}
          </option>
        ))}
      </Select>
    </label>
  );
}

/** `calibrated` says on what, and is null where it is not. */
export function CalibrationBadge({ calibrated }: { calibrated: string | null }) {
  const { predict } = useText();
  if (calibrated) return <span className="chip chip-good calibration-badge">{calibrated}</span>;
  return (
    <span className="chip chip-warning calibration-badge" title={predict.uncalibratedHint}>
      {predict.uncalibrated}
    </span>
  );
}

export function SimulatedBadge() {
  const { forum } = useText();
  return (
    <span className="chip" title={forum.simulatedNote}>
      {forum.simulated}
    </span>
  );
}

export function BarChartCard({ chart, ...card }: { chart: BarChart; title: string; hint?: string; stem: string }) {
  return (
    <ChartCard
      {...card}
      name="bars"
      version={JSON.stringify(chart)}
      draw={({ options }) => call("bar_chart", { chart, options })}
      save={({ options }, path) => call("save_bar_chart", { chart, options, path })}
    />
  );
}

export function MakeUpCard({ groups }: { groups: GroupShare[] }) {
  const { predict } = useText();
  if (groups.length === 0) return null;
  return (
    <section className="card">
      <h3>{predict.makeUp}</h3>
      <MakeUp groups={groups} />
    </section>
  );
}

export function CaveatsCard({ caveats }: { caveats: string[] }) {
  const { predict } = useText();
  return (
    <section className="card">
      <h3>{predict.caveats}</h3>
      <ul className="result-caveats muted">
        {caveats.map((caveat) => (
          <li key={caveat}>{caveat}</li>
        ))}
      </ul>
    </section>
  );
}
