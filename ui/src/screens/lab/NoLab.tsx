import { useState } from "react";
import { Button } from "../../components/Button";
import { Failed } from "../../components/Placeholder";
import { useText } from "../../i18n";
import { LabDialog } from "./LabDialog";

/** The whole window, where the lab does not open. */
export function NoLab({ error }: { error: Error }) {
  const { shell, upkeep } = useText();
  const [choosing, setChoosing] = useState(false);
  return (
    <main className="split">
      <Failed title={shell.noLab} error={error} onRetry={() => location.reload()}>
        <Button onClick={() => setChoosing(true)}>{upkeep.waysOn}</Button>
      </Failed>
      {choosing && <LabDialog onClose={() => setChoosing(false)} />}
    </main>
  );
}
