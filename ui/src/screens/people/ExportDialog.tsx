import { useState } from "react";
import type { ExportFormat, PersonId } from "../../api/generated";
import { call, pickFolder } from "../../api/transport";
import { Choice, optionsOf } from "../../components/Choice";
import { DestinationField } from "../../components/DestinationField";
import { WriteDialog } from "../../components/WriteDialog";
import { useText } from "../../i18n";
import { useDestination } from "../../lib/useDestination";

const EXTENSIONS = { kith: "json", csv: "csv", oasis: "json", oasis_twitter: "csv", card: "json", card_png: "png" };

export function ExportDialog({ people, who, onClose }: { people: PersonId[]; who: string; onClose: () => void }) {
  const t = useText();
  const text = t.studio.export;
  const [format, setFormat] = useState<ExportFormat>("kith");
  const [isFolder, extension] = [format.startsWith("card") && people.length > 1, EXTENSIONS[format]];
  const { typed, setTyped, picked, pick } = useDestination(isFolder ? "people" : `people.${extension}`);
  const pickFile = () => pick(text.formats[format], extension);
  function choose(next: ExportFormat) {
    setFormat(next);
    setTyped(null);
  }
  return (
    <WriteDialog
      title={text.title(who)}
      action={text.open}
      path={typed.trim()}
      picked={picked}
      write={(path) => call("export_people", { people, format, path })}
      isReady={typed.trim() !== ""}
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
      <DestinationField isFolder={isFolder} value={typed} onValue={setTyped} pick={isFolder ? pickFolder : pickFile} />
    </WriteDialog>
  );
}
