import { Brain, Copy, MessagesSquare, Trash2, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { isConflict } from "../../api/errors";
import type { Profile } from "../../api/generated";
import { refresh, useCommand } from "../../api/queries";
import { Avatar } from "../../components/Avatar";
import { Button, IconButton } from "../../components/Button";
import { Confirm } from "../../components/Dialog";
import { Notice } from "../../components/Notice";
import { useText } from "../../i18n";
import { useKeys, withMod } from "../../lib/keys";
import { composeWith } from "../forum/composer/store";
import { MemoryBrowser } from "../memories/MemoryBrowser";
import type { Card } from "./edits";
import { BehaviorLayer } from "./form/BehaviorLayer";
import { ExamplesLayer } from "./form/ExamplesLayer";
import { IdentityLayer } from "./form/IdentityLayer";
import { MemoryLayer } from "./form/MemoryLayer";
import { ValuesLayer } from "./form/ValuesLayer";
import { duplicate, mistakesIn } from "./profile";
import { beginPerson, discardEdit, editCard, openCard } from "./store";
import { useSave } from "./useSave";

export function Editor({ card }: { card: Card }) {
  const t = useText();
  const { key, profile, person, edit } = card;
  const name = profile.core_identity.name || t.people.unnamed;
  const pane = useRef<HTMLElement>(null);
  const [tried, setTried] = useState(false);
  const [asking, setAsking] = useState<"remove" | "discard" | "memories" | null>(null);
  const saving = useSave();
  const remove = useCommand("remove_person", {
    onSuccess: () => {
      discardEdit(key);
      openCard(null);
      refresh("list_people");
    },
  });

  const focusField = (field: string) => pane.current?.querySelector<HTMLElement>(`[name=${field}]`)?.focus();
  const isNew = person === null;
  useEffect(() => {
    if (isNew) focusField("name");
    else pane.current?.focus();
  }, [isNew]);

  function save(what: Profile, revision: string | null) {
    const [mistake] = mistakesIn(profile);
    setTried(true);
    if (mistake) focusField(mistake);
    else if (edit && !saving.isPending) saving.mutate({ edit, profile: what, revision });
  }
  const saveEdit = () => save(profile, person && edit ? edit.revision : null);
  useKeys({ "mod+s": saveEdit });

  const copy = () => duplicate(profile, t.people.copyOf(name));
  const conflict = person && edit && edit.revision !== person.revision && !saving.isPending;
  const error = edit && !(conflict && isConflict(saving.error)) ? saving.error : null;
  const layer = { profile, onChange: (next: Profile) => editCard(card, next) };

  return (
    <section ref={pane} className="editor pane grow" tabIndex={-1} aria-label={name}>
      <header className="pane-header">
        <Avatar person={key} name={profile.core_identity.name} />
        <h2 className="grow truncate">{name}</h2>
        <Button
          icon={MessagesSquare}
          disabled={edit !== null}
          title={edit ? t.people.saveFirst : undefined}
          onClick={() => composeWith(key)}
        >
          {t.people.toComposer}
        </Button>
        <IconButton icon={Brain} label={t.memories.open} disabled={isNew} onClick={() => setAsking("memories")} />
        <IconButton icon={Copy} label={t.people.duplicate} onClick={() => beginPerson(copy())} />
        <IconButton icon={Trash2} label={t.remove} disabled={isNew} onClick={() => setAsking("remove")} />
        <IconButton icon={X} label={t.close} onClick={() => openCard(null)} />
      </header>
      <div className="pane-body">
        <div className="column">
          <IdentityLayer {...layer} mistakes={tried ? mistakesIn(profile) : []} />
          <ValuesLayer {...layer} />
          <BehaviorLayer {...layer} />
          <ExamplesLayer {...layer} />
          <MemoryLayer {...layer} />
        </div>
      </div>
      <footer className="pane-footer">
        {conflict && (
          <Notice
            tone="warning"
            actions={
              <>
                <Button onClick={() => save(copy(), null)}>{t.people.saveAsNew}</Button>
                <Button onClick={() => save(profile, person.revision)}>{t.people.overwrite}</Button>
              </>
            }
          >
            {t.people.conflict}
          </Notice>
        )}
        {error && <Notice tone="error">{error.message}</Notice>}
        <div className="row">
          <span className="hint grow truncate" role="status" title={person?.file}>
            {edit ? t.people.unsaved : t.people.saved}
          </span>
          <Button variant="quiet" disabled={!edit} onClick={() => setAsking("discard")}>
            {t.people.discard}
          </Button>
          <Button variant="primary" keys={withMod("S")} disabled={!edit || saving.isPending} onClick={saveEdit}>
            {t.people.save}
          </Button>
        </div>
      </footer>
      {asking === "memories" && <MemoryBrowser person={key} name={name} onClose={() => setAsking(null)} />}
      {asking === "remove" && (
        <Confirm
          title={t.people.removeTitle(name)}
          text={t.people.removeText}
          action={t.remove}
          onConfirm={() => remove.mutate({ person: key })}
          onClose={() => setAsking(null)}
        />
      )}
      {asking === "discard" && (
        <Confirm
          title={t.people.discardTitle}
          text={t.people.discardText}
          action={t.people.discard}
          onConfirm={() => {
            discardEdit(key);
            saving.reset();
          }}
          onClose={() => setAsking(null)}
        />
      )}
    </section>
  );
}
