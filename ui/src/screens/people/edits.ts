import type { Person, Profile } from "../../api/generated";

/** A profile that differs from its file, or that has no file yet. */
export interface Edit {
  /** The person's id, or a key of its own for somebody new. */
  key: string;
  profile: Profile;
  /** The revision that the edit began from. */
  revision: string | null;
}

/** A card in the gallery: a saved person, an edit, or both. */
export interface Card {
  key: string;
  profile: Profile;
  person: Person | null;
  edit: Edit | null;
}

/** Edits without a file come first. They include those whose file has gone from the disk. */
export function cardsOf(people: Person[], edits: Edit[]): Card[] {
  const fileless = edits.filter(({ key }) => people.every(({ id }) => id !== key));
  return [
    ...fileless.map((edit) => ({ key: edit.key, profile: edit.profile, person: null, edit })),
    ...people.map((person) => {
      const edit = edits.find(({ key }) => key === person.id) ?? null;
      return { key: person.id, profile: (edit ?? person).profile, person, edit };
    }),
  ];
}

/** Changing everything back leaves no edit. */
export function withEdit(edits: Edit[], { key, person, edit }: Card, profile: Profile): Edit[] {
  if (person && JSON.stringify(person.profile) === JSON.stringify(profile)) return withoutEdit(edits, key);
  const next = { key, profile, revision: (edit ?? person)?.revision ?? null };
  return edits.some((other) => other.key === key)
    ? edits.map((other) => (other.key === key ? next : other))
    : [next, ...edits];
}

export function withoutEdit(edits: Edit[], key: string): Edit[] {
  return edits.filter((edit) => edit.key !== key);
}

/** Whatever was typed while the save was under way stays, as an edit of the saved person. */
export function afterSave(edits: Edit[], sent: Edit, saved: Person): Edit[] {
  const latest = edits.find(({ key }) => key === sent.key);
  const rest = withoutEdit(edits, sent.key);
  if (!latest || latest.profile === sent.profile) return rest;
  return [{ key: saved.id, profile: { ...latest.profile, id: saved.profile.id }, revision: saved.revision }, ...rest];
}
