import { useState } from "react";
import { refresh, useCommand } from "../../api/queries";
import { pickFolder } from "../../api/transport";
import { FormDialog } from "../../components/FormDialog";
import { PathField } from "../../components/PathField";
import { useText } from "../../i18n";
import { notify } from "../../state/toasts";
import { openAdapter } from "./store";

export function ImportAdapter({ onClose }: { onClose: () => void }) {
  const { train: text } = useText();
  const add = useCommand("add_adapter", {
    showsError: true,
    onSuccess: ({ name }) => {
      refresh("list_adapters");
      openAdapter(name);
      onClose();
    },
  });
  const onFolder = (folder: string) => add.mutate({ folder });
  return <FolderDialog title={text.import} description={text.importText} status={add} {...{ onFolder, onClose }} />;
}

export function ExportAdapter({ adapter, onClose }: { adapter: string; onClose: () => void }) {
  const { train: text, forum } = useText();
  const copy = useCommand("export_adapter", {
    showsError: true,
    onSuccess: (_, { folder }) => {
      notify("done", forum.exported(folder));
      onClose();
    },
  });
  const onFolder = (folder: string) => copy.mutate({ adapter, folder });
  return <FolderDialog title={text.export} description={text.exportText} status={copy} {...{ onFolder, onClose }} />;
}

interface Props {
  title: string;
  description: string;
  status: { isPending: boolean; error: Error | null };
  onFolder: (folder: string) => void;
  onClose: () => void;
}

function FolderDialog({ onFolder, ...dialog }: Props) {
  const { train: text, datasets } = useText();
  const [folder, setFolder] = useState("");
  return (
    <FormDialog {...dialog} action={text.copy} isReady={folder.trim() !== ""} onSubmit={() => onFolder(folder.trim())}>
      <PathField label={text.folder} value={folder} onValue={setFolder} pickers={[[datasets.choose, pickFolder]]} />
    </FormDialog>
  );
}
