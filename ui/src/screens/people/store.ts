import { create } from "zustand";
import type { Profile } from "../../api/generated";
import { labStore } from "../../state/labStore";
import { settled, withEdit, withoutEdit, type Card, type Edit } from "./edits";
import { patch } from "./profile";
import { afterEdit, stepped, type Trail } from "./undo";

export type Side = "try" | "versions";

interface Editing {
  open: string | null;
  edits: Edit[];
  /** By card, the text of the JSON view for as long as it does not parse. */
  unparsed: Partial<Record<string, string>>;
  side: Side | null;
  post: string;
}

/** Edits live here, so that one that cannot be saved yet outlasts a change of person or screen, and a restart. */
export const useEditing = labStore<Editing>("people", {
  open: null,
  edits: [],
  unparsed: {},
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
  keepUnparsed(key, undefined);
}

export function keepUnparsed(key: string, text: string | undefined): void {
  const { unparsed } = useEditing.getState();
  if (unparsed[key] !== text) useEditing.setState({ unparsed: patch(unparsed, { [key]: text }) });
}

/** Makes somebody new of a card's edit. The card goes back to its file, with no step that would bring the edit back. */
export function splitOff(key: string, copy: Profile): void {
  const text = useEditing.getState().unparsed[key];
  discardEdit(key);
  useTrails.setState({ [lineageOf(key)]: undefined });
  keepUnparsed(beginPerson(copy), text);
}

/** Returns the new card's key. */
export function beginPerson(profile: Profile): string {
  const key = `unsaved ${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  useEditing.setState(({ edits }) => ({
    open: key,
    edits: [{ key, profile, revision: null, isSaved: false }, ...settled(edits)],
  }));
  return key;
}

export function toggleSide(side: Side): void {
  useEditing.setState((state) => ({ side: state.side === side ? null : side }));
}

function put(card: Card, profile: Profile): void {
  useEditing.setState(({ edits }) => ({ edits: withEdit(edits, card, profile) }));
}
