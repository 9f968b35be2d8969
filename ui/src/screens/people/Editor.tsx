import { Brain, Copy, Download, FlaskConical, History, MessagesSquare, Redo2, Trash2, Undo2, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Person, Profile } from "../../api/generated";
import { Avatar } from "../../components/Avatar";
import { Button, IconButton } from "../../components/Button";
import { Segmented } from "../../components/Segmented";
import { useText } from "../../i18n";
import { useKeys } from "../../lib/keys";
import { composeWith } from "../forum/composer/store";
import { MemoryBrowser } from "../memories/MemoryBrowser";
import type { Card } from "./edits";
import { ExportDialog } from "./ExportDialog";
import { Form } from "./form/Form";
import { JsonView } from "./JsonView";
import { duplicate } from "./profile";
import { RemoveDialog } from "./RemoveDialog";
import { SaveNotices, SaveStatus } from "./SaveState";
import { TryPane } from "./side/TryPane";
import { Versions } from "./side/Versions";
import {
  beginPerson,
  discardEdit,
  editCard,
  lineageOf,
  openCard,
  step,
  toggleSide,
  useEditing,
  useTrails,
} from "./store";

export function Editor({ card, people }: { card: Card; people: Person[] }) {
  const t = useText();
  const { key, profile, person, edit } = card;
  const name = profile.core_identity.name || t.people.unnamed;
  const pane = useRef<HTMLElement>(null);
  const [view, setView] = useState<"form" | "json">(
    useEditing.getState().unparsed[key] === undefined ? "form" : "json",
  );
  const [dialog, setDialog] = useState<"remove" | "export" | "memories" | null>(null);
  const side = useEditing((state) => state.side);
  const trail = useTrails((trails) => trails[lineageOf(key)]);
  const [wasNameless] = useState(profile.core_identity.name === "");
  useEffect(() => {
    (wasNameless ? pane.current?.querySelector("input") : pane.current)?.focus();
  }, [wasNameless]);

  const [undo, redo] = [() => step(card, "past"), () => step(card, "future")];
  useKeys({ "mod+z": undo, "mod+Z": redo, "mod+y": redo });
  const onChange = (next: Profile) => editCard(card, next);
  const [isOnDisk, onClose] = [person !== null && edit?.isSaved !== false, () => setDialog(null)];

  return (
    <>
      <section ref={pane} className="editor pane grow" tabIndex={-1} aria-label={name}>
        <header className="pane-header">
          <Avatar person={key} name={profile.core_identity.name} />
          <h2 className="grow truncate">{name}</h2>
          <IconButton icon={Undo2} label={t.people.undo} disabled={!trail?.past.length} onClick={undo} />
          <IconButton icon={Redo2} label={t.people.redo} disabled={!trail?.future.length} onClick={redo} />
          <IconButton
            icon={History}
            label={t.studio.versions.title}
            aria-pressed={side === "versions"}
            onClick={() => toggleSide("versions")}
          />
          <Button variant="quiet" icon={FlaskConical} aria-pressed={side === "try"} onClick={() => toggleSide("try")}>
            {t.studio.trial.title}
          </Button>
          <IconButton icon={X} label={t.close} onClick={() => openCard(null)} />
        </header>
        <div className="pane-body">
          {view === "form" ? (
            <Form profile={profile} onChange={onChange} />
          ) : (
            <JsonView cardKey={key} profile={profile} onChange={onChange} />
          )}
        </div>
        <footer className="pane-footer">
          <SaveNotices card={card} />
          <div className="row editor-tools">
            <Segmented
              label={t.people.view}
              value={view}
              onValue={setView}
              options={(["form", "json"] as const).map((value) => [value, t.people.views[value]])}
            />
            <SaveStatus card={card} />
            <IconButton
              icon={MessagesSquare}
              label={t.people.toComposer}
              disabled={!isOnDisk}
              onClick={() => composeWith(key)}
            />
            <IconButton icon={Brain} label={t.memories.open} disabled={!person} onClick={() => setDialog("memories")} />
            <IconButton
              icon={Copy}
              label={t.people.duplicate}
              onClick={() => beginPerson(duplicate(profile, t.people.copyOf(name)))}
            />
            <IconButton
              icon={Download}
              label={t.studio.export.open}
              disabled={!isOnDisk}
              onClick={() => setDialog("export")}
            />
            <IconButton
              icon={Trash2}
              label={t.remove}
              onClick={() => (person ? setDialog("remove") : discardEdit(key))}
            />
          </div>
        </footer>
        {dialog === "memories" && <MemoryBrowser person={key} name={name} onClose={onClose} />}
        {dialog === "export" && <ExportDialog people={[key]} who={name} onClose={onClose} />}
        {dialog === "remove" && <RemoveDialog people={[key]} who={name} onClose={onClose} />}
      </section>
      {side === "try" && <TryPane card={card} before={trail?.first} people={people} />}
      {side === "versions" && <Versions card={card} />}
    </>
  );
}
