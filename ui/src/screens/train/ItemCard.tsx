import { useEffect, useState } from "react";
import type { ExampleStatus, Provenance, StoredExample } from "../../api/generated";
import { Avatar } from "../../components/Avatar";
import { Button } from "../../components/Button";
import { TextArea } from "../../components/Field";
import { useText } from "../../i18n";

interface Props {
  item: StoredExample;
  /** It is the one that the keys act on. */
  hasKeys: boolean;
  isEditing: boolean;
  onEditing: (isEditing: boolean) => void;
  onMark: (status: ExampleStatus, reply?: string) => void;
}

export function ItemCard({ item, hasKeys, isEditing, onEditing, onMark }: Props) {
  const { datasets: text } = useText();
  const { name } = item.profile.core_identity;
  const keys = (key: string) => (hasKeys ? key : undefined);
  return (
    <article className="card assessed item" data-current={hasKeys || isEditing}>
      <header className="row">
        <Avatar person={item.profile.id ?? name} name={name} size="small" />
        <strong className="truncate">{name}</strong>
        <Origin origin={item.origin} />
        {item.original !== null && <span className="chip chip-accent">{text.edited}</span>}
        <span className="grow" />
        {!isEditing && (
          <>
            {item.status !== "kept" && (
              <Button keys={keys("K")} onClick={() => onMark("kept")}>
                {text.keep}
              </Button>
            )}
            <Button variant="quiet" keys={keys("E")} onClick={() => onEditing(true)}>
              {text.edit}
            </Button>
            {item.status !== "dropped" && (
              <Button variant="quiet" keys={keys("D")} onClick={() => onMark("dropped")}>
                {text.drop}
              </Button>
            )}
          </>
        )}
      </header>
      <p className="hint clamp" title={item.post}>
        {item.post}
      </p>
      {isEditing ? (
        <Editor reply={item.reply} onSave={(reply) => onMark("kept", reply)} onCancel={() => onEditing(false)} />
      ) : (
        <p className="prose">{item.reply}</p>
      )}
      {item.original !== null && <p className="hint">{text.original(item.original)}</p>}
    </article>
  );
}

function Origin({ origin }: { origin: Provenance }) {
  const { origins } = useText().datasets;
  function label(): string {
    switch (origin.kind) {
      case "teacher":
        return origins.teacher(origin.model, origin.run);
      case "debate":
        return origins.debate(origin.score.toFixed(1), origin.run);
      case "liked":
      case "rewritten":
        return origins[origin.kind](origin.scripted ? origins.scripted(origin.rater) : origin.rater);
      case "history":
        return origins.history(origin.collection);
      case "file":
        return origin.name;
    }
  }
  return <span className="hint truncate item-origin">{label()}</span>;
}

function Editor({ reply, onSave, onCancel }: { reply: string; onSave: (reply: string) => void; onCancel: () => void }) {
  const t = useText();
  const [typed, setTyped] = useState(reply);
  useEffect(() => {
    document.querySelector<HTMLElement>(".item [name=reply]")?.focus();
  }, []);
  return (
    <>
      <TextArea
        name="reply"
        aria-label={t.datasets.reply}
        value={typed}
        onValue={setTyped}
        onKeyDown={({ key, ctrlKey, metaKey, nativeEvent }) => {
          if (key === "Escape" && !nativeEvent.isComposing) onCancel();
          if (key === "Enter" && (ctrlKey || metaKey)) onSave(typed);
        }}
      />
      <div className="dialog-actions">
        <Button onClick={onCancel}>{t.cancel}</Button>
        <Button variant="primary" disabled={typed.trim() === ""} onClick={() => onSave(typed)}>
          {t.datasets.saveAndKeep}
        </Button>
      </div>
    </>
  );
}
