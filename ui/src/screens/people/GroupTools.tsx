import { ChartScatter, Download, Trash2 } from "lucide-react";
import { useState } from "react";
import type { PersonId } from "../../api/generated";
import { call } from "../../api/transport";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { useText } from "../../i18n";
import { ExportDialog } from "./ExportDialog";
import { RemoveDialog } from "./RemoveDialog";
import { VarietyMap } from "./VarietyMap";

/** What can be done to all the people that the gallery shows. */
export function GroupTools({ people }: { people: PersonId[] }) {
  const t = useText();
  const [dialog, setDialog] = useState<"map" | "export" | "remove" | null>(null);
  const [disabled, onClose] = [people.length === 0, () => setDialog(null)];
  return (
    <>
      <Button variant="quiet" icon={ChartScatter} disabled={disabled} onClick={() => setDialog("map")}>
        {t.studio.map.open}
      </Button>
      <Button variant="quiet" icon={Download} disabled={disabled} onClick={() => setDialog("export")}>
        {t.studio.export.open}
      </Button>
      <Button variant="quiet" icon={Trash2} disabled={disabled} onClick={() => setDialog("remove")}>
        {t.people.removeShown}
      </Button>
      {dialog === "map" && (
        <Dialog title={t.studio.map.title(t.people.count(people.length))} wide onClose={onClose}>
          <VarietyMap subject={people} draw={(options) => call("map_people", { people, options })} />
        </Dialog>
      )}
      {dialog === "export" && <ExportDialog people={people} who={t.people.count(people.length)} onClose={onClose} />}
      {dialog === "remove" && <RemoveDialog people={people} who={t.people.count(people.length)} onClose={onClose} />}
    </>
  );
}
