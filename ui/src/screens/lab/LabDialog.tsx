import { Archive, ArchiveRestore, FolderOpen, LogOut, Stethoscope } from "lucide-react";
import { useState } from "react";
import { signOut } from "../../api/browser/session";
import type { Checked } from "../../api/generated";
import { useCommand } from "../../api/queries";
import { call, IN_BROWSER } from "../../api/transport";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Notice } from "../../components/Notice";
import { SaveDialog } from "../../components/SaveDialog";
import { useText } from "../../i18n";
import { translateMessage } from "../../i18n/errors";
import { OpenDialog, RestoreDialog } from "./OtherLab";
import "./lab.css";

const CHIPS = { ok: "chip-good", warning: "chip-warning", failed: "chip-bad" };

/** Backups, other labs and the check-up. Without a folder, the lab did not open. */
export function LabDialog({ folder, onClose }: { folder?: string; onClose: () => void }) {
  const { upkeep, browser } = useText();
  const [step, setStep] = useState<"backup" | "restore" | "open" | null>(null);
  const check = useCommand("check_up", { showsError: true });

  if (step === "restore") return <RestoreDialog onClose={onClose} />;
  if (step === "open") return <OpenDialog onClose={onClose} />;
  if (step === "backup") {
    return (
      <SaveDialog
        title={upkeep.backUp}
        description={upkeep.backUpText}
        stem={`kith-${new Date().toLocaleDateString("sv")}`}
        formats={[{ label: "ZIP", extension: "zip", write: (path) => call("back_up", { path }) }]}
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog title={upkeep.title} description={folder} wide onClose={onClose}>
      <div className="lab-actions row">
        <Button icon={Archive} disabled={!folder} onClick={() => setStep("backup")}>
          {upkeep.backUp}
        </Button>
        {!IN_BROWSER && (
          <>
            <Button icon={ArchiveRestore} onClick={() => setStep("restore")}>
              {upkeep.restore}
            </Button>
            <Button icon={FolderOpen} onClick={() => setStep("open")}>
              {upkeep.open}
            </Button>
          </>
        )}
        <Button icon={Stethoscope} onClick={() => check.isPending || check.mutate({})}>
          {upkeep.check}
        </Button>
        {IN_BROWSER && (
          <Button icon={LogOut} onClick={signOut}>
            {browser.signOut}
          </Button>
        )}
      </div>
      {IN_BROWSER && <p className="hint">{browser.restoreOnServer}</p>}
      {check.error && <Notice tone="error">{check.error.message}</Notice>}
      {check.data ? (
        <Checks checks={check.data} />
      ) : (
        <p className="hint" role="status">
          {check.isPending ? upkeep.checking : upkeep.checkHint}
        </p>
      )}
    </Dialog>
  );
}

function Checks({ checks }: { checks: Checked[] }) {
  const { upkeep } = useText();
  return (
    <table className="checks figure-table" aria-label={upkeep.check}>
      <tbody>
        {checks.map(({ part, health, detail }) => (
          <tr key={part + detail} data-part={part} data-health={health}>
            <th scope="row">{upkeep.parts[part]}</th>
            <td>
              <span className={`chip ${CHIPS[health]}`}>{upkeep.health[health]}</span>
            </td>
            <td className="prose">{translateMessage(detail)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
