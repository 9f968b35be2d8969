import { Pencil, Scale, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Panel, Person } from "../../../api/generated";
import { refresh, useCommand } from "../../../api/queries";
import { Button, IconButton } from "../../../components/Button";
import { Confirm } from "../../../components/Dialog";
import { Notice } from "../../../components/Notice";
import { Part, SidePanel } from "../../../components/SidePanel";
import { useText } from "../../../i18n";
import { translateMessage } from "../../../i18n/errors";
import { MakeUp } from "./MakeUp";
import { PanelDialog } from "./PanelDialog";
import { openPanel } from "./store";
import { WeightsDialog } from "./WeightsDialog";

const MISSING_SHOWN = 8;

/** The open panel's size and make-up, beside the gallery of its people. */
export function PanelPane({ panel, people }: { panel: Panel; people: Person[] }) {
  const t = useText();
  const text = t.people.panels;
  const [dialog, setDialog] = useState<"edit" | "weights" | "remove" | null>(null);
  const onClose = () => setDialog(null);
  const remove = useCommand("remove_panel", {
    onSuccess: () => {
      openPanel(null);
      refresh("list_panels");
    },
  });
  const { name, missing, problem, targets } = panel;
  const isWeighted = targets.length > 0 && problem === null;
  const heading = (
    <>
      <h2 className="grow truncate" title={name}>
        {name}
      </h2>
      <Button variant="quiet" icon={Pencil} onClick={() => setDialog("edit")}>
        {text.edit}
      </Button>
      <IconButton icon={Trash2} label={text.remove} onClick={() => setDialog("remove")} />
    </>
  );
  const weigh = (
    <Button icon={Scale} disabled={panel.make_up.length + targets.length === 0} onClick={() => setDialog("weights")}>
      {text.weight}
    </Button>
  );
  return (
    <SidePanel className="panel-pane" label={text.one} heading={heading} onClose={() => openPanel(null)}>
      <div className="part panel-summary">
        <dl className="facts figure">
          <div>
            <dt>{text.people}</dt>
            <dd>{panel.people.length}</dd>
          </div>
          <div>
            <dt>{text.effectiveSize}</dt>
            <dd data-fact="effective-size">{Number(panel.effective_size.toFixed(1))}</dd>
          </div>
          {isWeighted && (
            <div>
              <dt>{text.largestWeight}</dt>
              <dd>{panel.weights.reduce((most, weight) => Math.max(most, weight), 0).toFixed(2)}</dd>
            </div>
          )}
        </dl>
        <p className="hint">{isWeighted ? text.effectiveHint : text.unweighted}</p>
        {problem && (
          <Notice tone="error">
            <strong>{text.problem}</strong>
            <p>{translateMessage(problem)}</p>
          </Notice>
        )}
        {missing.length > 0 && (
          <Notice tone="warning">
            <p>{text.missing(missing.length)}</p>
            <p className="hint">
              {missing.slice(0, MISSING_SHOWN).join(", ")}
              {missing.length > MISSING_SHOWN && ", …"}
            </p>
          </Notice>
        )}
      </div>
      <Part title={text.makeUp} tools={weigh}>
        <MakeUp groups={panel.make_up} />
      </Part>
      {dialog === "edit" && <PanelDialog people={people} panel={panel} onClose={onClose} />}
      {dialog === "weights" && <WeightsDialog panel={panel} onClose={onClose} />}
      {dialog === "remove" && (
        <Confirm
          title={text.removeTitle(name)}
          text={text.removeText}
          action={t.remove}
          onConfirm={() => remove.mutate({ name })}
          onClose={onClose}
        />
      )}
    </SidePanel>
  );
}
