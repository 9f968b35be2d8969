import type { Post, Turn } from "../../../api/generated";
import { EvidenceBars } from "../../../components/EvidenceBars";
import { Part } from "../../../components/SidePanel";
import { useText } from "../../../i18n";
import { Faults, ReplyStanceChip, StanceChip } from "../Chips";
import { isReworded, userReplyAnswered } from "../posts";
import { Chance, Fact } from "./Facts";

/** In place of the decision, where the content filter stopped the turn. */
export function NoDecision({ turn }: { turn: Turn }) {
  const { turn: text } = useText();
  return (
    <Part title={text.decision}>
      <Faults turn={turn} />
      <p className="muted no-decision">{text.filteredNote}</p>
    </Part>
  );
}

export function Decision({ turn, posts }: { turn: Turn; posts: Post[] }) {
  const { turn: text } = useText();
  const userReply = userReplyAnswered(turn, posts);
  const post = posts.find(({ id }) => id === turn.post);
  const user = userReply && (userReply.author ?? text.you);
  return (
    <>
      <Part title={text.decision}>
        <dl className="facts">
          <Fact name={text.cue}>{text.cues[turn.cue]}</Fact>
          <Fact name={text.stance}>
            {user ? <ReplyStanceChip stance={turn.stance} to={user} /> : <StanceChip stance={turn.stance} />}
          </Fact>
          {(turn.parent !== null || user) && (
            <Fact name={user ? text.stancesToward.agree(user) : text.pAgree}>
              <Chance value={turn.p_agree} />
            </Fact>
          )}
          {turn.post !== userReply?.id && turn.sides !== "none" && (
            <Fact name={(turn.about ?? (post && isReworded(turn.claim, post))) ? text.pAgreeClaim : text.pAgreePost}>
              <Chance value={turn.p_agree_post} />
            </Fact>
          )}
          <Fact name={text.action}>{text.actions[turn.action]}</Fact>
          {turn.intent && <Fact name={text.intent}>{text.intents[turn.intent]}</Fact>}
          {turn.referee && (
            <>
              <Fact name={text.inCharacter}>{text.outOfTen(turn.referee.score)}</Fact>
              <Fact name={text.asOpponent}>{text.outOfTen(turn.referee.control)}</Fact>
            </>
          )}
        </dl>
        <Faults turn={turn} />
      </Part>
      {turn.sides !== "none" && (
        <Part title={text.evidence}>
          {turn.value && (
            <blockquote className="thought prose" dir="auto" title={text.value}>
              {turn.value}
            </blockquote>
          )}
          <EvidenceBars evidence={turn.evidence} />
        </Part>
      )}
    </>
  );
}
