import { EyeOff, MessageSquare, Repeat2, ThumbsDown, ThumbsUp } from "lucide-react";
import type { Turn, TurnId } from "../../../api/generated";
import { Avatar } from "../../../components/Avatar";
import { useText } from "../../../i18n";
import { useColour } from "../../../state/colours";
import { Message } from "./Message";
import { OwnReply } from "./PostCard";
import { isPost, type Branch } from "./tree";

export interface Selection {
  selected: TurnId | null;
  onSelect: (turn: TurnId | null) => void;
}

/** Deeper replies stop moving right; each still names whom it answers. */
const DEEPEST_INDENT = 5;
const ACTION_ICONS = { reply: MessageSquare, like: ThumbsUp, dislike: ThumbsDown, share: Repeat2, ignore: EyeOff };

interface Nesting extends Selection {
  depth: number;
  /** The author of the message being answered. */
  to?: string;
}

export function Replies({ branches, ...nesting }: Nesting & { branches: Branch[] }) {
  if (branches.length === 0) return null;
  return (
    <ol className="replies" data-indented={nesting.depth > 0 && nesting.depth <= DEEPEST_INDENT}>
      {branches.map((branch) => (
        <Reply key={branch.entry.id} branch={branch} {...nesting} />
      ))}
    </ol>
  );
}

function Reply({ branch: { entry, reactions, replies }, depth, to, ...selection }: Nesting & { branch: Branch }) {
  const { style } = useColour(isPost(entry) ? "" : entry.person);
  const { forum } = useText();
  return (
    <li className="branch tinted" style={style}>
      {isPost(entry) ? (
        <OwnReply post={entry} to={to} />
      ) : (
        <Message entry={entry} to={to} selected={entry.id === selection.selected} onSelect={selection.onSelect} />
      )}
      <Reactions turns={reactions} {...selection} />
      <Replies branches={replies} depth={depth + 1} to={entry.author ?? forum.kinds.user} {...selection} />
    </li>
  );
}

export function Reactions({ turns, selected, onSelect }: Selection & { turns: Turn[] }) {
  const t = useText();
  if (turns.length === 0) return null;
  return (
    <div className="reactions">
      {turns.map(({ id, person, author, action, round }) => {
        const Icon = ACTION_ICONS[action];
        const label = `${author} · ${t.turn.actions[action]} · ${t.turn.round(round)}`;
        return (
          <button
            key={id}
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
            <Icon aria-hidden />
          </button>
        );
      })}
    </div>
  );
}
