import { CornerDownRight } from "lucide-react";
import { memo } from "react";
import type { Post, Turn, TurnId } from "../../../api/generated";
import { Avatar } from "../../../components/Avatar";
import { useText } from "../../../i18n";
import { useColour } from "../../../state/colours";
import { ActionIcon } from "../ActionIcon";
import { userReplyAnswered } from "../posts";
import { Message } from "../thread/Message";
import { isMessage } from "../thread/tree";
import { messageRead } from "./pages";

const EXCERPT = 200;

interface Props {
  turn: Turn;
  answered: Turn | undefined;
  posts: Post[];
  selected: boolean;
  onSelect: (turn: TurnId) => void;
}

/** A turn away from its thread, so with the start of what it read. */
export const TurnRow = memo(function TurnRow({ turn, answered, posts, selected, onSelect }: Props) {
  const { turn: text } = useText();
  const { style } = useColour(turn.person);
  const read = messageRead(turn, answered, posts);
  const userReply = userReplyAnswered(turn, posts);
  const to = userReply ? (userReply.author ?? text.you) : turn.parent ? answered?.author : undefined;
  return (
    <div className="turn-row tinted" style={style}>
      {isMessage(turn) ? (
        <Message entry={turn} to={to} selected={selected} onSelect={onSelect} />
      ) : (
        <button
          type="button"
          className="quiet-turn"
          data-turn={turn.id}
          data-action={turn.action}
          aria-pressed={selected}
          onClick={() => onSelect(turn.id)}
        >
          <Avatar person={turn.person} name={turn.author} size="small" />
          <strong className="message-author truncate">{turn.author}</strong>
          <ActionIcon action={turn.action} />
          <span className="hint">
            {turn.cue === "nothing" ? text.cues.nothing : text.actions[turn.action]} · {text.round(turn.round)}
          </span>
        </button>
      )}
      {read && (
        <p className="turn-read hint">
          <CornerDownRight aria-hidden />
          <span className="truncate" dir="auto">
            {read.author && <strong>{read.author} </strong>}
            {read.text.slice(0, EXCERPT)}
          </span>
        </p>
      )}
    </div>
  );
});
