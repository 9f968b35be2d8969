import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { pickDestination } from "../api/transport";
import { useText } from "../i18n";
import { notify } from "../state/toasts";
import { Choice } from "./Choice";
import { FormDialog } from "./FormDialog";
import { PathField } from "./PathField";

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
  const [typed, setTyped] = useState("");
  const { label, extension, write } = formats[Number(chosen)] ?? formats[0];
  const path = typed.trim().toLowerCase().endsWith(`.${extension}`) ? typed.trim() : `${typed.trim()}.${extension}`;
  const save = useMutation({
    mutationFn: () => write(path),
    meta: { showsError: true },
    onSuccess: () => {
      notify("done", t.forum.exported(path));
      dialog.onClose();
    },
  });
  function choose(next: string) {
    setChosen(next);
    setTyped("");
  }
  const pick = () => pickDestination(`${stem}.${extension}`, { name: label, extensions: [extension] });
  const text = t.studio.export;
  return (
    <FormDialog
      {...dialog}
      action={t.save}
      status={save}
      isReady={isReady && typed.trim() !== ""}
      onSubmit={() => save.mutate()}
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
      <PathField label={text.file} value={typed} onValue={setTyped} pickers={[[text.choose, pick]]} />
    </FormDialog>
  );
}
