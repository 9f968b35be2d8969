import type { Kith } from "./kith";

/** Exports what is open in the format with this label, and returns the file's text. */
export async function exported(kith: Kith, format: string, file: string): Promise<string> {
  await kith.click(".pane-header button", "Export");
  await kith.click("[name=format] option", format);
  return kith.saveAs(file);
}
