import { create } from "zustand";
import type { Erased, PersonId } from "../../api/generated";
import { call } from "../../api/transport";
import { onEvent } from "../../live/store";
import { freezeLabStores } from "../../state/labStore";
import { reloadWith } from "../../state/toasts";
import { discardEdit, openCard } from "./store";

export const useErasing = create<boolean>(() => false);

/**
 * Any query, form, interview or undo step may hold these people's texts, and some of those are written back to the
 * lab. So the page writes nothing from here on, and then starts again from what the lab has left. It does so after a
 * failure too, which may have come halfway.
 */
export async function erase(people: PersonId[], describe: (erased: Erased) => string): Promise<void> {
  useErasing.setState(true, true);
  people.forEach(discardEdit);
  openCard(null);
  await freezeLabStores();
  await call("erase_people", { people }).then(
    (erased) => reloadWith({ tone: "done", text: describe(erased) }),
    (error: unknown) => reloadWith({ tone: "error", text: (error as Error).message }),
  );
}

/** The same holds for this page when another tab erases somebody. */
export function followErasures(): void {
  onEvent((event) => {
    const task = event.kind === "progress" ? event.progress.task : event.kind === "ended" ? event.task : null;
    if (task?.kind !== "job" || task.job !== "erasure" || useErasing.getState()) return;
    void freezeLabStores();
    if (event.kind === "ended") location.reload();
  });
}
