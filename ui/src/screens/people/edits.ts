import type { Person, Profile } from "../../api/generated";
import { isSame } from "./profile";

/** A profile as it was typed. It outlasts its save, which trims texts and drops blank rows. */
export interface Edit {
  /** The person's id, or a key of its own for somebody new. */
  key: string;
  profile: Profile;
  /** The revision that it began from, or was last saved as. */
  revision: string | null;
  isSaved: boolean;
  /** It is to be a version of its own, however soon it follows the last. */
  isMilestone?: boolean;
}

/** A card in the gallery: a saved person, an edit, or both. */
export interface Card {
  key: string;
  profile: Profile;
  person: Person | null;
  edit: Edit | null;
}

/** Unsaved edits without a file come first. They include those whose file has gone from the disk. */
export function cardsOf(people: Person[], edits: Edit[]): Card[] {
  const fileless = edits.filter(({ key, isSaved }) => !isSaved && people.every(({ id }) => id !== key));
  return [
    ...fileless.map((edit) => ({ key: edit.key, profile: edit.profile, person: null, edit })),
    ...people.map((person) => {
      const edit = edits.find((edit) => edit.key === person.id && !isOutdated(edit, person)) ?? null;
      return { key: person.id, profile: (edit ?? person).profile, person, edit };
    }),
  ];
}

/** The file has moved on, and the edit holds nothing that it lacks. */
function isOutdated({ revision, isSaved, profile }: Edit, person: Person): boolean {
  return revision !== person.revision && (isSaved || isSame(profile, person.profile));
}

/** An unsaved edit whose file has changed or gone since it began. */
export function isInConflict({ person, edit }: Card): boolean {
  return edit !== null && !edit.isSaved && edit.revision !== (person?.revision ?? null);
}

export function withEdit(edits: Edit[], { key, person, edit }: Card, profile: Profile): Edit[] {
  return [{ key, profile, revision: (edit ?? person)?.revision ?? null, isSaved: false }, ...withoutEdit(edits, key)];
}

export function withoutEdit(edits: Edit[], key: string): Edit[] {
  return edits.filter((edit) => edit.key !== key);
}

/** Whatever was typed while the save was under way stays unsaved. */
export function afterSave(edits: Edit[], sent: Edit, saved: Person): Edit[] {
  const next = (edit: Edit): Edit => ({
    key: saved.id,
    profile: { ...edit.profile, id: saved.id },
    revision: saved.revision,
    isSaved: edit.profile === sent.profile,
  });
  return edits.flatMap((edit) => (edit.key === sent.key ? [next(edit)] : edit.key === saved.id ? [] : [edit]));
}

/** Drops the edits that their files hold in full. An example that lacks its reply is not in the file. */
export function settled(edits: Edit[]): Edit[] {
  const isHalfWritten = ({ example_replies }: Profile) =>
    example_replies.some(({ post, reply }) => post && !reply.trim());
  return edits.filter(({ isSaved, profile }) => !isSaved || isHalfWritten(profile));
}
