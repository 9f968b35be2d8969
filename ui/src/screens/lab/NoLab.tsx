import { ArchiveRestore } from "lucide-react";
import { useState } from "react";
import { IN_BROWSER } from "../../api/transport";
import { Button } from "../../components/Button";
import { Failed } from "../../components/Placeholder";
import { useText } from "../../i18n";
import { LabDialog } from "./LabDialog";
import { RestoreDialog } from "./OtherLab";

/** The whole window, where the lab does not open. */
export function NoLab({ error }: { error: Error }) {
  const { shell, upkeep } = useText();
  const [dialog, setDialog] = useState<"restore" | "lab" | null>(null);
  const close = () => setDialog(null);
  // The message of a lost or damaged database names the command that this button stands for.
  const needsRestore = !IN_BROWSER && error.message.includes("kith restore");
  return (
    <main className="split">
      <Failed title={shell.noLab} error={error} onRetry={() => location.reload()}>
        {!IN_BROWSER && (
          <Button onClick={() => setDialog("lab")}>{needsRestore ? upkeep.otherWays : upkeep.waysOn}</Button>
        )}
        {needsRestore && (
          <Button variant="primary" icon={ArchiveRestore} onClick={() => setDialog("restore")}>
            {upkeep.restore}
          </Button>
        )}
      </Failed>
      {dialog === "restore" && <RestoreDialog onClose={close} />}
      {dialog === "lab" && <LabDialog onClose={close} />}
    </main>
  );
}
