import { useState } from "react";
import type { Panel } from "../../../api/generated";
import { Button } from "../../../components/Button";
import { Input } from "../../../components/Field";
import { FormDialog } from "../../../components/FormDialog";
import { useText } from "../../../i18n";
import { formatPercent } from "../../../lib/format";
import { attributeLabel, byAttribute } from "./groups";
import { percentOf, targetRows, targetsOf, type TargetRow } from "./targets";
import { useSavePanel } from "./useSavePanel";

export function WeightsDialog({ panel, onClose }: { panel: Panel; onClose: () => void }) {
  const t = useText();
  const text = t.people.panels;
  const [rows, setRows] = useState(() => targetRows(panel));
  const save = useSavePanel(onClose);
  const targets = targetsOf(rows);
  const membership = { people: [...panel.people, ...panel.missing], targets };
  function change(next: TargetRow[]) {
    save.reset();
    setRows(next);
  }
  return (
    <FormDialog
      wide
      title={text.weightTitle(panel.name)}
      description={text.weightText}
      action={t.save}
      status={save}
      isReady={targets.every(({ share }) => Number.isFinite(share))}
      onSubmit={() => save.mutate({ name: panel.name, membership, replaces: panel.name })}
      onClose={onClose}
    >
      <div className="panel-targets">
        {byAttribute(rows).map(([by, own]) => (
          <Targets
            key={by}
            by={by}
            rows={own}
            onTyped={(changed, typed) => change(rows.map((row) => (row === changed ? { ...row, typed } : row)))}
          />
        ))}
      </div>
      <div>
        <Button disabled={targets.length === 0} onClick={() => change(rows.map((row) => ({ ...row, typed: "" })))}>
          {text.clearTargets}
        </Button>
      </div>
    </FormDialog>
  );
}

interface TargetsProps {
  by: string;
  rows: TargetRow[];
  onTyped: (row: TargetRow, typed: string) => void;
}

function Targets({ by, rows, onTyped }: TargetsProps) {
  const t = useText();
  const text = t.people.panels;
  const total = targetsOf(rows).reduce((sum, { share }) => sum + 100 * share, 0);
  return (
    <section data-by={by}>
      <table>
        <thead>
          <tr>
            <th scope="col" title={by}>
              {attributeLabel(by, t)}
            </th>
            <th scope="col">{text.share}</th>
            <th scope="col">{text.target}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.group} data-group={row.group}>
              <th scope="row" title={row.group}>
                {row.group}
              </th>
              <td className="muted">{row.share === null ? "–" : formatPercent(row.share)}</td>
              <td>
                <Input
                  inputMode="decimal"
                  aria-label={text.targetOf(attributeLabel(by, t), row.group)}
                  aria-invalid={Number.isNaN(percentOf(row.typed))}
                  value={row.typed}
                  onValue={(typed) => onTyped(row, typed)}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className={Number.isNaN(total) ? "field-error" : "hint"}>
        {Number.isNaN(total) ? text.notAPercent : total > 0 && text.total(Number(total.toFixed(1)))}
      </p>
    </section>
  );
}
