import type { Plan, Turn } from "../../../api/generated";
import { Part } from "../../../components/SidePanel";
import { useText } from "../../../i18n";
import { formatPercent, formatSigned } from "../../../lib/format";
import { Chance, Fact, Lean } from "./Facts";

/** How the person judged the reply that they read, and how far it moved them. */
export function Persuasion({ turn, plan }: { turn: Turn; plan: Plan }) {
  const { persuasion: text } = useText().turn;
  if (!turn.persuasion) return null;
  const { side, strength, novelty, shift } = turn.persuasion;
  const author = plan.people.find(({ id }) => id === turn.to)?.profile.core_identity.name;
  const message = turn.parent
    ? text.message(turn.parent, author ?? "")
    : turn.answers
      ? text.own(turn.answers)
      : text.post(turn.post);
  const points = formatSigned(100 * shift, 1);
  return (
    <Part title={text.title(message)}>
      <dl className="facts persuasion">
        <Fact name={text.shift}>
          {text.points(points, formatPercent(turn.p_agree_post - shift), formatPercent(turn.p_agree_post))}
        </Fact>
        <Fact name={text.side}>
          <Lean value={side} most={1} />
        </Fact>
        <Fact name={text.strength}>
          <Chance value={strength} />
        </Fact>
        <Fact name={text.novelty}>
          <Chance value={novelty} />
        </Fact>
      </dl>
    </Part>
  );
}
