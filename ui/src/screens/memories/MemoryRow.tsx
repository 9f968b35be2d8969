import { Pencil, Pin, PinOff, Trash2 } from "lucide-react";
import { useEffect, useRef, useState, type SubmitEvent } from "react";
import type { MemoryContent, Memory } from "../../api/generated";
import { refresh, useCommand } from "../../api/queries";
import { Button, IconButton } from "../../components/Button";
import { Field, TextArea, TextField } from "../../components/Field";
import { useText } from "../../i18n";
import { formatSigned } from "../../lib/format";
import { StanceChip } from "../forum/Chips";

export function MemoryRow({ memory, isEditable }: { memory: Memory; isEditable: boolean }) {
  const { memories: text, turn, cancel } = useText();
  const { id, topic, view, stance, sentiment, importance, pinned, run } = memory;
  const [doing, setDoing] = useState<"edit" | "delete" | null>(null);
  const onSuccess = () => {
    setDoing(null);
    refresh("list_memories");
  };
  const edit = useCommand("change_memory", { showsError: true, onSuccess });
  const pin = useCommand("change_memory", { onSuccess });
  const remove = useCommand("delete_memory", { onSuccess });
  const content = { topic, view, stance };

  if (isEditable && doing === "edit") {
    return (
      <li>
        <MemoryForm
          content={content}
          error={edit.error}
          onSave={(content) => edit.mutate({ memory: id, content, pinned })}
          onCancel={() => setDoing(null)}
        />
      </li>
    );
  }
  const facts = [
    pinned && turn.memoryKinds.pinned,
    run === null ? turn.fromUser : turn.fromRun(run),
    importance === null ? text.unrated : text.importance(importance.toFixed(2)),
    sentiment !== null && text.sentiment(formatSigned(sentiment)),
  ];
  return (
    <li className="memory" data-pinned={pinned}>
      <div className="grow">
        {topic && (
          <p className="row hint">
            {stance && <StanceChip stance={stance} />}
            <span className="truncate">{topic}</span>
          </p>
        )}
        <p className="memory-view prose" dir="auto">
          {view}
        </p>
        <p className="hint">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {!isEditable ? null : doing === "delete" ? (
        <>
          <Button onClick={() => setDoing(null)}>{cancel}</Button>
          <Button variant="danger" onClick={() => remove.mutate({ memory: id })}>
            {text.confirmDelete}
          </Button>
        </>
      ) : (
        <>
          <IconButton
            icon={pinned ? PinOff : Pin}
            label={pinned ? text.unpin : text.pin}
            onClick={() => pin.mutate({ memory: id, content, pinned: !pinned })}
          />
          <IconButton icon={Pencil} label={text.edit} onClick={() => setDoing("edit")} />
          <IconButton icon={Trash2} label={text.delete} onClick={() => setDoing("delete")} />
        </>
      )}
    </li>
  );
}

interface FormProps {
  content: MemoryContent;
  error: Error | null;
  onSave: (content: MemoryContent) => void;
  onCancel: () => void;
}

export function MemoryForm({ content: first, error, onSave, onCancel }: FormProps) {
  const t = useText();
  const [content, setContent] = useState(first);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    form.current?.querySelector("textarea")?.focus();
  }, []);
  function submit(event: SubmitEvent) {
    event.preventDefault();
    onSave(content);
  }
  return (
    <form ref={form} className="card grow" onSubmit={submit}>
      <Field label={t.memories.view} error={error?.message}>
        {(control) => (
          <TextArea
            {...control}
            name="view"
            rows={2}
            value={content.view}
            onValue={(view) => setContent({ ...content, view })}
          />
        )}
      </Field>
      <TextField
        label={t.memories.topic}
        hint={t.memories.topicHint}
        name="topic"
        value={content.topic}
        onValue={(topic) => setContent({ ...content, topic })}
      />
      <div className="dialog-actions">
        <Button onClick={onCancel}>{t.cancel}</Button>
        <Button type="submit" variant="primary">
          {t.save}
        </Button>
      </div>
    </form>
  );
}
