import { IN_BROWSER } from "../api/transport";
import { useText } from "../i18n";
import { TextField } from "./Field";
import { PathField } from "./PathField";

interface Props {
  isFolder?: boolean;
  value: string;
  onValue: (path: string) => void;
  /** Opens the system's dialog. */
  pick: () => Promise<string | null>;
}

/** Where something is written: a path in the window, and the name of a download in a browser. */
export function DestinationField({ isFolder = false, pick, ...field }: Props) {
  const { browser, studio } = useText();
  const text = studio.export;
  if (!IN_BROWSER) {
    return <PathField label={isFolder ? text.folder : text.file} pickers={[[text.choose, pick]]} {...field} />;
  }
  return (
    <TextField
      label={isFolder ? browser.folderName : browser.fileName}
      hint={isFolder ? browser.asZip : undefined}
      name="path"
      data-autofocus
      spellCheck={false}
      {...field}
    />
  );
}
