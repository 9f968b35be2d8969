import { Flag as FlagIcon, ShieldAlert } from "lucide-react";
import type { Flag, Sides, Stance, Turn } from "../../api/generated";
import { useText } from "../../i18n";

const TONES = { agree: "good", disagree: "bad", neutral: "plain" };

export function StanceChip({ stance }: { stance: Stance }) {
  const { turn } = useText();
  return <span className={`chip chip-${TONES[stance]}`}>{turn.stances[stance]}</span>;
}

/** A reply's stance, which is toward the author that it answers, or else toward the post. */
export function ReplyStanceChip({
  stance,
  to,
  sides,
}: {
  stance: Stance;
  to: string | undefined;
  sides?: Sides | undefined;
}) {
  const { turn } = useText();
  const onPost = sides === "options" ? turn.stancesOnClaim : turn.stancesOnPost;
  const label = to === undefined ? onPost[stance] : turn.stancesToward[stance](to);
  return (
    <span className={`chip chip-${TONES[stance]} reply-stance`} title={label}>
      <span className="truncate">{label}</span>
    </span>
  );
}

export function Flags({ flags }: { flags: Flag[] }) {
  const { turn } = useText();
  if (flags.length === 0) return null;
  return (
    <div className="flags">
      {flags.map((flag) => (
        <span key={flag} className="chip chip-warning">
          <FlagIcon aria-hidden />
          {turn.flags[flag]}
        </span>
      ))}
    </div>
  );
}

/** What went wrong with a turn, and what the endpoint said if its content filter stopped it. */
export function Faults({ turn: { flags, refusal } }: { turn: Turn }) {
  const { turn } = useText();
  if (!flags.includes("filtered")) return <Flags flags={flags} />;
  return (
    <div className="refusal">
      <span className="chip chip-warning">
        <ShieldAlert aria-hidden />
        {turn.flags.filtered}
      </span>
      {refusal && (
        <p className="hint" dir="auto">
          {turn.refusal(refusal)}
        </p>
      )}
    </div>
  );
}
