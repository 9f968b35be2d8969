import { Flag as FlagIcon } from "lucide-react";
import type { Flag, Stance } from "../../api/generated";
import { useText } from "../../i18n";

export function StanceChip({ stance }: { stance: Stance }) {
  const { turn } = useText();
  const tone = { agree: "good", disagree: "bad", neutral: "plain" }[stance];
  return <span className={`chip chip-${tone}`}>{turn.stances[stance]}</span>;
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
