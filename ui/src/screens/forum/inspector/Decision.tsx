import type { Turn } from "../../../api/generated";
import { Part } from "../../../components/SidePanel";
import { useText } from "../../../i18n";
import { Flags, StanceChip } from "../Chips";
import { Chance, Fact, Lean } from "./Facts";

const SOURCES = ["values", "model", "habit", "history", "mood", "peers"] as const;
const MOST_LOG_ODDS = 3.5;

export function Decision({ turn }: { turn: Turn }) {
  const { turn: text } = useText();
  return (
    <>
      <Part title={text.decision}>
        <dl className="facts">
          <Fact name={text.cue}>{text.cues[turn.cue]}</Fact>
          <Fact name={text.stance}>
            <StanceChip stance={turn.stance} />
          </Fact>
          {turn.parent !== null && (
            <Fact name={text.pAgree}>
              <Chance value={turn.p_agree} />
            </Fact>
          )}
          <Fact name={text.pAgreePost}>
            <Chance value={turn.p_agree_post} />
          </Fact>
          <Fact name={text.action}>{text.actions[turn.action]}</Fact>
          {turn.intent && <Fact name={text.intent}>{text.intents[turn.intent]}</Fact>}
          {turn.referee && (
            <>
              <Fact name={text.inCharacter}>{text.outOfTen(turn.referee.score)}</Fact>
              <Fact name={text.asOpponent}>{text.outOfTen(turn.referee.control)}</Fact>
            </>
          )}
        </dl>
        <Flags flags={turn.flags} />
      </Part>
      <Part title={text.evidence}>
        {turn.value && (
          <blockquote className="thought prose" dir="auto" title={text.value}>
            {turn.value}
          </blockquote>
        )}
        <dl className="facts evidence">
          {SOURCES.map((source) => {
            const value = turn.evidence[source];
            return (
              <Fact key={source} name={text.sources[source]}>
                {value === null ? "–" : <Lean value={value} most={MOST_LOG_ODDS} />}
              </Fact>
            );
          })}
        </dl>
      </Part>
    </>
  );
}
