import { useState, type ReactNode } from "react";
import { useText } from "../i18n";
import { useDestination } from "../lib/useDestination";
import { Choice } from "./Choice";
import { DestinationField } from "./DestinationField";
import { WriteDialog } from "./WriteDialog";

interface Saveable {
  label: string;
  extension: string;
  write: (path: string) => Promise<unknown>;
}

export function imageFormats(write: Saveable["write"]): [Saveable, Saveable] {
  return [
    { label: "SVG", extension: "svg", write },
    { label: "PNG", extension: "png", write },
  ];
}

interface Props {
  title: string;
  description?: string;
  /** The file's name, without its extension. */
  stem: string;
  formats: [Saveable, ...Saveable[]];
  isReady?: boolean;
  onClose: () => void;
  children?: ReactNode;
}

/** Asks for a format and a place, writes the file there, and says so. */
export function SaveDialog({ stem, formats, isReady = true, children, ...dialog }: Props) {
  const t = useText();
  const [chosen, setChosen] = useState("0");
  const { label, extension, write } = formats[Number(chosen)] ?? formats[0];
  const { typed, setTyped, picked, pick } = useDestination(`${stem}.${extension}`);
  const path = typed.trim().toLowerCase().endsWith(`.${extension}`) ? typed.trim() : `${typed.trim()}.${extension}`;
  function choose(next: string) {
    setChosen(next);
    setTyped(null);
  }
  const text = t.studio.export;
  return (
    <WriteDialog
      {...dialog}
      action={t.save}
      path={path}
      picked={picked}
      write={write}
      isReady={isReady && typed.trim() !== ""}
    >
      {children}
      {formats.length > 1 && (
        <Choice
          label={text.format}
          name="format"
          value={chosen}
          options={formats.map(({ label }, index) => [String(index), label] as const)}
          onValue={choose}
        />
      )}
      <DestinationField value={typed} onValue={setTyped} pick={() => pick(label, extension)} />
    </WriteDialog>
  );
}
