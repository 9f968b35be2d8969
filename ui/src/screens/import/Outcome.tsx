import { useQuery } from "@tanstack/react-query";
import type { Imported } from "../../api/generated";
import { collectionsQuery } from "../../api/queries";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { useText } from "../../i18n";
import { shownPath } from "../../lib/paths";
import { openMaker } from "../people/make/store";
import { goToPanel } from "../people/panels/store";
import { counted, Remarks } from "./FileMapping";
import { nextImport } from "./store";

export function Outcome({
  imported: { files, collection, panel, known, new: added },
  waiting,
}: {
  imported: Imported;
  waiting: number;
}) {
  const t = useText();
  const text = t.imports;
  const authors = useQuery(collectionsQuery).data?.find(({ name }) => name === collection)?.authors ?? 0;
  const remarked = files.filter(
    (file) => file.problem ?? file.warnings.length + file.unmapped.length + file.omissions.length,
  );
  function drawProfiles() {
    nextImport();
    openMaker("history", collection ?? undefined);
  }
  function showPanel(name: string) {
    nextImport();
    goToPanel(name);
  }
  return (
    <Dialog title={text.added(counted(added, t))} wide onClose={nextImport}>
      {known.people + known.texts + known.votes > 0 && <p>{text.known(counted(known, t))}</p>}
      {panel && <p>{t.people.panels.joined(panel)}</p>}
      {collection && <p>{text.whereNow(collection)}</p>}
      {remarked.map((report) => (
        <div key={report.file} className="import-file">
          <h3 className="truncate">{shownPath(report.file)}</h3>
          <Remarks report={report} />
        </div>
      ))}
      <div className="dialog-actions">
        {authors > 0 && waiting === 0 && <Button onClick={drawProfiles}>{text.drawProfiles}</Button>}
        {panel && waiting === 0 && <Button onClick={() => showPanel(panel)}>{t.people.panels.open}</Button>}
        <Button variant="primary" data-autofocus onClick={nextImport}>
          {waiting > 0 ? text.next(waiting) : text.done}
        </Button>
      </div>
    </Dialog>
  );
}
