import { useState } from "react";
import type { ExportFormat, PersonId } from "../../api/generated";
import { call, pickFolder } from "../../api/transport";
import { Choice, optionsOf } from "../../components/Choice";
import { PathField } from "../../components/PathField";
import { WriteDialog } from "../../components/WriteDialog";
import { useText } from "../../i18n";
import { useDestination } from "../../lib/useDestination";

const EXTENSIONS = { kith: "json", csv: "csv", oasis: "json", oasis_twitter: "csv", card: "json", card_png: "png" };

export function ExportDialog({ people, who, onClose }: { people: PersonId[]; who: string; onClose: () => void }) {
  const t = useText();
  const text = t.studio.export;
  const [format, setFormat] = useState<ExportFormat>("kith");
  const [path, setPath] = useState("");
  const { picked, pick } = useDestination();
  const [isFolder, extension] = [format.startsWith("card") && people.length > 1, EXTENSIONS[format]];
  const pickFile = () => pick("people", text.formats[format], extension);
  function choose(next: ExportFormat) {
    setFormat(next);
    setPath("");
  }
  return (
    <WriteDialog
      title={text.title(who)}
      action={text.open}
      path={path.trim()}
      picked={picked}
      write={(path) => call("export_people", { people, format, path })}
      isReady={path.trim() !== ""}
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
    </WriteDialog>
  );
}
