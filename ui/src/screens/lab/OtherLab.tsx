import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useCommand } from "../../api/queries";
import { call, pickFile, pickFolder } from "../../api/transport";
import { FormDialog } from "../../components/FormDialog";
import { PathField } from "../../components/PathField";
import { useText } from "../../i18n";

export function RestoreDialog({ onClose }: { onClose: () => void }) {
  const { upkeep, studio } = useText();
  const [path, setPath] = useState("");
  const [folder, setFolder] = useState("");
  const restore = useMutation({
    mutationFn: async () => {
      const restored = await call("restore_backup", { path: path.trim(), folder: folder.trim() });
      await call("open_window", { folder: restored });
    },
    meta: { showsError: true },
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={upkeep.restore}
      description={upkeep.restoreText}
      action={upkeep.restoreAction}
      status={restore}
      isReady={path.trim() !== "" && folder.trim() !== ""}
      onSubmit={() => restore.mutate()}
      onClose={onClose}
    >
      <PathField
        label={upkeep.backup}
        value={path}
        onValue={setPath}
        pickers={[[studio.export.choose, () => pickFile({ name: "ZIP", extensions: ["zip"] })]]}
      />
      <PathField
        label={upkeep.newFolder}
        name="folder"
        value={folder}
        onValue={setFolder}
        pickers={[[studio.export.choose, pickFolder]]}
      />
    </FormDialog>
  );
}

export function OpenDialog({ onClose }: { onClose: () => void }) {
  const { upkeep, studio } = useText();
  const [folder, setFolder] = useState("");
  const open = useCommand("open_window", { showsError: true, onSuccess: onClose });
  return (
    <FormDialog
      title={upkeep.open}
      description={upkeep.openText}
      action={upkeep.openAction}
      status={open}
      isReady={folder.trim() !== ""}
      onSubmit={() => open.mutate({ folder: folder.trim() })}
      onClose={onClose}
    >
      <PathField
        label={upkeep.folder}
        value={folder}
        onValue={setFolder}
        pickers={[[studio.export.choose, pickFolder]]}
      />
    </FormDialog>
  );
}
