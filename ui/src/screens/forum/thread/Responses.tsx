import { memo, type ReactNode } from "react";
import type { PersonId, Turn, TurnId } from "../../../api/generated";
import { Avatar } from "../../../components/Avatar";
import { useText } from "../../../i18n";
import { useColour } from "../../../state/colours";
import { ActionIcon } from "../ActionIcon";
import { Message } from "./Message";
import { OwnReply, PostCard } from "./PostCard";
import { isPost, type Row } from "./tree";

export interface Selection {
  selected: TurnId | null;
  onSelect: (turn: TurnId | null) => void;
}

export const ThreadRow = memo(function ThreadRow({ row, ...selection }: Selection & { row: Row }) {
  const { entry, reactions, parent, guides } = row;
  const { style } = useColour(isPost(entry) ? "" : entry.person);
  const { turn } = useText();
  const reacted = <Reactions turns={reactions} {...selection} />;
  if (isPost(entry) && !parent) return <PostCard post={entry}>{reacted}</PostCard>;
  const to = guides.length > 0 ? (parent?.author ?? turn.you) : undefined;
  return guides.reduceRight(
    (inner, person) => <Guide person={person}>{inner}</Guide>,
    <div className="branch tinted" style={style}>
      {isPost(entry) ? (
        <OwnReply post={entry} to={to} />
      ) : (
        <Message entry={entry} to={to} selected={entry.id === selection.selected} onSelect={selection.onSelect} />
      )}
      {reacted}
    </div>,
  );
});

/** A line in the colour of the person whose reply is being answered. */
function Guide({ person, children }: { person: PersonId; children: ReactNode }) {
  return (
    <div className="guide tinted" style={useColour(person).style}>
      {children}
    </div>
  );
}

export function Reactions({ turns, selected, onSelect }: Selection & { turns: Turn[] }) {
  if (turns.length === 0) return null;
  return (
    <div className="reactions">
      {turns.map((turn) => (
        <Reaction key={turn.id} turn={turn} selected={turn.id === selected ? selected : null} onSelect={onSelect} />
      ))}
    </div>
  );
}

const Reaction = memo(function Reaction({ turn, selected, onSelect }: Selection & { turn: Turn }) {
  const t = useText();
  const { id, person, author, action, round } = turn;
  const label = `${author} · ${t.turn.actions[action]} · ${t.turn.round(round)}`;
  return (
    <button
      type="button"
      className="reaction"
      data-turn={id}
      data-action={action}
      aria-pressed={id === selected}
      aria-label={label}
      title={label}
      onClick={() => onSelect(id)}
    >
      <Avatar person={person} name={author} size="small" />
      <span className="truncate">{author}</span>
      <ActionIcon action={action} />
    </button>
  );
});
