import { useState } from "react";
import type { ExportFormat, PersonId } from "../../api/generated";
import { useCommand } from "../../api/queries";
import { pickDestination, pickFolder } from "../../api/transport";
import { Choice, optionsOf } from "../../components/Choice";
import { FormDialog } from "../../components/FormDialog";
import { PathField } from "../../components/PathField";
import { useText } from "../../i18n";
import { notify } from "../../state/toasts";

const EXTENSIONS = { kith: "json", oasis: "json", oasis_twitter: "csv", card: "json", card_png: "png" };

export function ExportDialog({ people, who, onClose }: { people: PersonId[]; who: string; onClose: () => void }) {
  const t = useText();
  const text = t.studio.export;
  const [format, setFormat] = useState<ExportFormat>("kith");
  const [path, setPath] = useState("");
  const write = useCommand("export_people", {
    showsError: true,
    onSuccess: () => {
      notify("done", t.forum.exported(path));
      onClose();
    },
  });
  const [isFolder, extension] = [format.startsWith("card") && people.length > 1, EXTENSIONS[format]];
  const pickFile = () =>
    pickDestination(`people.${extension}`, { name: text.formats[format], extensions: [extension] });
  function choose(next: ExportFormat) {
    setFormat(next);
    setPath("");
  }
  return (
    <FormDialog
      title={text.title(who)}
      action={text.open}
      status={write}
      isReady={path.trim() !== ""}
      onSubmit={() => write.mutate({ people, format, path: path.trim() })}
      onClose={onClose}
    >
      <Choice
        label={text.format}
        hint={text.hints[format]}
        name="format"
        value={format}
        options={optionsOf(text.formats)}
        onValue={choose}
      />
      <PathField
        label={isFolder ? text.folder : text.file}
        value={path}
        onValue={setPath}
        pickers={[[text.choose, isFolder ? pickFolder : pickFile]]}
      />
    </FormDialog>
  );
}
