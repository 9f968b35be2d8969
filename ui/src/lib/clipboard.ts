import type { Dictionary } from "../i18n/dictionaries";
import { notify } from "../state/toasts";

/** Says whether it worked. A page that came over plain HTTP from another machine has no clipboard. */
export async function copy(text: string, t: Dictionary): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify("done", t.copied);
  } catch {
    notify("error", t.copyFailed);
  }
}
