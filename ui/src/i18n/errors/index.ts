// Failures and warnings come from Rust as English sentences. These functions put them into the window's language.

import { shownPath } from "../../lib/paths";
import { usePreferences } from "../../state/preferences";
import { catalogue } from "./catalogue";
import { translator } from "./translator";

const toChinese = translator(catalogue);

/** A message that the catalogue lacks stays in English. */
export function translateMessage(message: string): string {
  const shown = shownPath(message);
  return usePreferences.getState().language === "zh" ? toChinese(shown) : shown;
}

/** One on each line. */
export function translateMessages(messages: string[]): string {
  return messages.map(translateMessage).join("\n");
}
