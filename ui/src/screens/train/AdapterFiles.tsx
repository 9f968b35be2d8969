import { useState } from "react";
import { refresh, useCommand } from "../../api/queries";
import { IN_BROWSER, pickFolder } from "../../api/transport";
import { DestinationField } from "../../components/DestinationField";
import { FormDialog } from "../../components/FormDialog";
import { PathField } from "../../components/PathField";
import { useText } from "../../i18n";
import { useDestination } from "../../lib/useDestination";
import { notify } from "../../state/toasts";
import { openAdapter } from "./store";

export function ImportAdapter({ onClose }: { onClose: () => void }) {
  const { train: text, datasets } = useText();
  const [folder, setFolder] = useState("");
  const add = useCommand("add_adapter", {
    showsError: true,
    onSuccess: ({ name }) => {
      refresh("list_adapters");
      openAdapter(name);
      onClose();
    },
  });
  return (
    <FormDialog
      title={text.import}
      description={text.importText}
      action={text.copy}
      status={add}
      isReady={folder.trim() !== ""}
      onSubmit={() => add.mutate({ folder: folder.trim() })}
      onClose={onClose}
    >
      <PathField label={text.folder} value={folder} onValue={setFolder} pickers={[[datasets.choose, pickFolder]]} />
    </FormDialog>
  );
}

export function ExportAdapter({ adapter, onClose }: { adapter: string; onClose: () => void }) {
  const { train: text, forum, browser } = useText();
  const { typed, setTyped } = useDestination(adapter);
  const copy = useCommand("export_adapter", {
    showsError: true,
    onSuccess: (_, { folder }) => {
      notify("done", IN_BROWSER ? browser.downloaded(folder) : forum.exported(folder));
      onClose();
    },
  });
  return (
    <FormDialog
      title={text.export}
      description={text.exportText}
      action={IN_BROWSER ? browser.download : text.copy}
      status={copy}
      isReady={typed.trim() !== ""}
      onSubmit={() => copy.mutate({ adapter, folder: typed.trim() })}
      onClose={onClose}
    >
      <DestinationField isFolder value={typed} onValue={setTyped} pick={pickFolder} />
    </FormDialog>
  );
}
