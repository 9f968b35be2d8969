import { useState } from "react";
import { isConflict } from "../../api/errors";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import { useText } from "../../i18n";
import { saveAs, useSaving } from "./autosave";
import { isInConflict, type Card } from "./edits";
import { duplicate, mistakesIn } from "./profile";
import { discardEdit, splitOff, useEditing } from "./store";

export function SaveStatus({ card }: { card: Card }) {
  const { people: text } = useText();
  const { key, edit, person, profile } = card;
  const isUnparsed = useEditing(({ unparsed }) => unparsed[key] !== undefined);
  const isRefused = useSaving(({ refusals }) => edit !== null && refusals.has(edit));
  const pending = mistakesIn(profile).length > 0 ? text.unsavable : isRefused || !person ? text.unsaved : text.saving;
  return (
    <span className="hint grow truncate" role="status" title={person?.file ?? pending}>
      {isUnparsed ? text.unparsed : edit?.isSaved === false ? pending : text.saved}
    </span>
  );
}

/** Tells of a file that changed outside Kith, and of a save that failed. */
export function SaveNotices({ card }: { card: Card }) {
  const t = useText();
  const { key, edit, person, profile } = card;
  const refusal = useSaving(({ refusals }) => edit && refusals.get(edit));
  const isBusy = useSaving((saving) => saving.isBusy);
  const [known, setKnown] = useState(person?.revision);
  // Every revision that this editor writes passes through its edit.
  if (edit?.revision && edit.revision !== known) setKnown(edit.revision);

  if (edit && isInConflict(card) && !isBusy) {
    const saveAsNew = () =>
      person ? splitOff(key, duplicate(profile, t.people.copyOf(profile.core_identity.name))) : saveAs(edit, null);
    const actions = (
      <>
        {person && <Button onClick={() => discardEdit(key)}>{t.people.takeTheirs}</Button>}
        <Button onClick={saveAsNew}>{t.people.saveAsNew}</Button>
        {person && <Button onClick={() => saveAs(edit, person.revision)}>{t.people.overwrite}</Button>}
      </>
    );
    return (
      <Notice tone="warning" actions={actions}>
        {person ? t.people.conflict : t.people.gone}
      </Notice>
    );
  }
  if (edit && refusal && !isConflict(refusal)) {
    return (
      <Notice tone="error" actions={<Button onClick={() => saveAs(edit, edit.revision)}>{t.retry}</Button>}>
        {refusal.message}
      </Notice>
    );
  }
  return !edit && known && person?.revision !== known ? <Notice tone="info">{t.people.reloaded}</Notice> : null;
}
