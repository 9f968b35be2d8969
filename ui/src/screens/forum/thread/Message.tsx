import { BookOpen, Gavel } from "lucide-react";
import { memo, type KeyboardEvent } from "react";
import type { TurnId } from "../../../api/generated";
import { Avatar } from "../../../components/Avatar";
import { useText } from "../../../i18n";
import { Faults, ReplyStanceChip } from "../Chips";
import { Highlighted } from "./Highlighted";
import { isDraft, isFiltered, type Entry } from "./tree";

interface Props {
  entry: Entry;
  to: string | undefined;
  selected: boolean;
  onSelect: (turn: TurnId) => void;
}

/** A reply, finished or still being written. It is not a button element, so that its text can be selected. */
export const Message = memo(function Message({ entry, to, selected, onSelect }: Props) {
  const { turn: text } = useText();
  const draft = isDraft(entry);
  const sides = draft ? undefined : entry.sides;
  const startsPost = !draft && entry.action === "post";
  const stance = isFiltered(entry) || startsPost || sides === "none" ? null : entry.stance;

  function onClick() {
    if (window.getSelection()?.isCollapsed !== false) onSelect(entry.id);
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onSelect(entry.id);
  }

  return (
    <div
      className="message"
      role="button"
      tabIndex={0}
      aria-pressed={selected}
      aria-busy={draft}
      data-turn={entry.id}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      <Avatar person={entry.person} name={entry.author} />
      <div className="grow">
        <div className="message-head">
          <strong className="message-author">{entry.author}</strong>
          {startsPost && <span className="chip chip-accent">{text.actions.post}</span>}
          {stance && <ReplyStanceChip stance={stance} to={to} sides={sides} />}
          <span className="hint">
            {[!stance && to && text.to(to), text.round(entry.round)].filter(Boolean).join(" · ")}
          </span>
          {!draft && entry.referee && (
            <span className="chip verdict" title={text.verdict(entry.referee.score, entry.referee.control)}>
              <Gavel aria-hidden />
              {text.refereed(entry.referee.score)}
            </span>
          )}
          {!draft &&
            [...new Set(entry.passages.map(({ file }) => file))].map((file) => (
              <span key={file} className="chip consulted" title={`${text.passages}: ${file}`}>
                <BookOpen aria-hidden />
                <span className="truncate">{file}</span>
              </span>
            ))}
          {draft && <span className="message-step">{text.doing[entry.step]}</span>}
        </div>
        {draft && !entry.reply && entry.thought && (
          <p className="message-thought prose" dir="auto">
            {entry.thought}
          </p>
        )}
        {entry.reply && (
          <p className="message-text prose" dir="auto">
            <Highlighted entry={entry.id} text={entry.reply} />
          </p>
        )}
        {!draft && <Faults turn={entry} />}
      </div>
    </div>
  );
});
