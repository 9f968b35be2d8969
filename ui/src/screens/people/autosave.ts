// Saves edits a moment after typing stops, on whichever screen the user is by then.

import { create } from "zustand";
import { isConflict, isUnreachable } from "../../api/errors";
import type { Person } from "../../api/generated";
import { peopleQuery, queryClient, refresh } from "../../api/queries";
import { call, onReconnect } from "../../api/transport";
import { afterSave, type Edit } from "./edits";
import { mistakesIn, patch, tidy } from "./profile";
import { inherit, useEditing } from "./store";

const PAUSE_MS = 500;

interface Saving {
  isBusy: boolean;
  /** Each edit that was refused. It is tried again once it has changed. */
  refusals: ReadonlyMap<Edit, Error>;
}

export const useSaving = create<Saving>(() => ({ isBusy: false, refusals: new Map() }));

let timer: ReturnType<typeof setTimeout> | undefined;

export function startAutosave(): void {
  useEditing.subscribe((now, before) => now.edits !== before.edits && saveSoon());
  onReconnect(() => {
    useSaving.setState(({ refusals }) => ({
      refusals: new Map([...refusals].filter(([, error]) => !isUnreachable(error))),
    }));
    saveSoon();
  });
  saveSoon();
}

export function saveSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(() => void saveNext(), PAUSE_MS);
}

/** Has the edit saved anew: over this revision of its file, or with null as somebody new. */
export function saveAs(edit: Edit, revision: string | null): void {
  useEditing.setState(({ edits }) => ({
    edits: edits.map((other) => (other === edit ? { ...edit, revision } : other)),
  }));
}

async function saveNext(): Promise<void> {
  const { isBusy, refusals } = useSaving.getState();
  const { edits, open } = useEditing.getState();
  // The first save makes an id of the name, so it waits until the name is whole.
  const isBeingNamed = (edit: Edit) =>
    edit.revision === null && edit.key === open && document.activeElement?.matches("[name=name]");
  const edit = edits.find(
    (edit) => !edit.isSaved && !refusals.has(edit) && mistakesIn(edit.profile).length === 0 && !isBeingNamed(edit),
  );
  if (isBusy || !edit) return;
  useSaving.setState({ isBusy: true });
  try {
    const saved = await call("save_person", {
      profile: tidy(edit.profile),
      revision: edit.revision,
      cause: edit.isMilestone ? "saved" : "autosaved",
    });
    await queryClient.cancelQueries(peopleQuery);
    takeIn(edit, saved);
  } catch (error) {
    const standing = [...refusals].filter(([other]) => edits.includes(other));
    useSaving.setState({ refusals: new Map(standing).set(edit, error as Error) });
    if (isConflict(error as Error)) refresh("list_people");
  }
  useSaving.setState({ isBusy: false });
  saveSoon();
}

function takeIn(edit: Edit, saved: Person): void {
  inherit(saved.id, edit.key);
  queryClient.setQueryData(peopleQuery.queryKey, (list) => {
    if (!list) return list;
    const index = list.people.findIndex(({ id }) => id === saved.id);
    return { ...list, people: index < 0 ? [saved, ...list.people] : list.people.with(index, saved) };
  });
  useEditing.setState(({ open, edits, unparsed }) => ({
    open: open === edit.key ? saved.id : open,
    unparsed: patch(patch(unparsed, { [edit.key]: undefined }), { [saved.id]: unparsed[edit.key] }),
    edits: afterSave(edits, edit, saved),
  }));
  refresh("list_versions");
}
