import { create } from "zustand";
import type { Profile } from "../../api/generated";
import { labStore } from "../../state/labStore";
import { settled, withEdit, withoutEdit, type Card, type Edit } from "./edits";
import { afterEdit, stepped, type Trail } from "./undo";

export type Side = "try" | "versions";

/** Edits live here, so that one that cannot be saved yet outlasts a change of person or screen, and a restart. */
export const useEditing = labStore<{ open: string | null; edits: Edit[]; side: Side | null; post: string }>("people", {
  open: null,
  edits: [],
  side: "try",
  post: "",
});

/** By `lineageOf`, and only until the window closes. */
export const useTrails = create<Partial<Record<string, Trail>>>(() => ({}));

const firstKeys = new Map<string, string>();

/** A key that stays the same when somebody new is first saved and gets their id. */
export function lineageOf(key: string): string {
  return firstKeys.get(key) ?? key;
}

export function inherit(id: string, key: string): void {
  firstKeys.set(id, lineageOf(key));
}

export function openCard(open: string | null): void {
  useEditing.setState(({ edits }) => ({ open, edits: settled(edits) }));
}

export function editCard(card: Card, profile: Profile): void {
  const lineage = lineageOf(card.key);
  useTrails.setState((trails) => ({ [lineage]: afterEdit(trails[lineage], card.profile, performance.now()) }));
  put(card, profile);
}

export function restore(card: Card, profile: Profile): void {
  editCard(card, profile);
  useEditing.setState(({ edits }) => ({
    edits: edits.map((edit) => (edit.key === card.key ? { ...edit, isMilestone: true } : edit)),
  }));
}

export function step(card: Card, toward: "past" | "future"): void {
  const trail = useTrails.getState()[lineageOf(card.key)];
  const next = trail && stepped(trail, card.profile, toward);
  if (!next) return;
  useTrails.setState({ [lineageOf(card.key)]: next[1] });
  put(card, next[0]);
}

export function discardEdit(key: string): void {
  useEditing.setState(({ edits }) => ({ edits: withoutEdit(edits, key) }));
}

export function beginPerson(profile: Profile): void {
  const key = `unsaved ${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  useEditing.setState(({ edits }) => ({
    open: key,
    edits: [{ key, profile, revision: null, isSaved: false }, ...settled(edits)],
  }));
}

export function toggleSide(side: Side): void {
  useEditing.setState((state) => ({ side: state.side === side ? null : side }));
}

function put(card: Card, profile: Profile): void {
  useEditing.setState(({ edits }) => ({ edits: withEdit(edits, card, profile) }));
}
