import type { Profile } from "../../api/generated";
import { labStore } from "../../state/labStore";
import { withEdit, withoutEdit, type Card, type Edit } from "./edits";

/** Unsaved edits live here, so they outlast a change of person or screen, and a restart. */
export const useEditing = labStore<{ open: string | null; edits: Edit[] }>("people", { open: null, edits: [] });

export function openCard(open: string | null): void {
  useEditing.setState({ open });
}

export function editCard(card: Card, profile: Profile): void {
  useEditing.setState(({ edits }) => ({ edits: withEdit(edits, card, profile) }));
}

export function discardEdit(key: string): void {
  useEditing.setState(({ edits }) => ({ edits: withoutEdit(edits, key) }));
}

export function beginPerson(profile: Profile): void {
  const key = `unsaved ${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  useEditing.setState(({ edits }) => ({ open: key, edits: [{ key, profile, revision: null }, ...edits] }));
}
