import type { Post, Turn } from "../../../api/generated";
import { Part } from "../../../components/SidePanel";
import { useText } from "../../../i18n";
import { messageRead, turnAnswered } from "../paged/pages";
import { useTurn } from "../paged/useTurn";

const EXCERPT = 600;

/** What a turn read and wrote, for a paged run, where no thread shows them. */
export function Exchanged({ turn, posts }: { turn: Turn; posts: Post[] }) {
  const { route: text } = useText().network;
  const read = messageRead(turn, useTurn(turn.run, turnAnswered(turn)).turn, posts);
  return (
    <>
      {read && (
        <Part title={text.read}>
          <blockquote className="quote" dir="auto">
            {read.author && <strong>{read.author} </strong>}
            {read.text.length > EXCERPT ? `${read.text.slice(0, EXCERPT)}…` : read.text}
          </blockquote>
        </Part>
      )}
      {turn.reply && (
        <Part title={text.wrote}>
          <p className="prose" dir="auto">
            {turn.reply}
          </p>
        </Part>
      )}
    </>
  );
}
