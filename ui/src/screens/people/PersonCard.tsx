import { Avatar } from "../../components/Avatar";
import { useText } from "../../i18n";
import { attributeLines } from "./attributes";
import type { Card } from "./edits";
import { valueText } from "./profile";
import { openCard, useEditing } from "./store";

export function PersonCard({ card, compact, current }: { card: Card; compact: boolean; current: boolean }) {
  const t = useText();
  const { name, age, occupation, region, about } = card.profile.core_identity;
  const [belief] = card.profile.values;
  const description = about?.trim() ? about : attributeLines(card.profile.attributes).join(" · ");
  const isUnsaved = useEditing(({ unparsed }) => unparsed[card.key] !== undefined) || card.edit?.isSaved === false;
  return (
    <button
      type="button"
      className="person"
      data-person={card.key}
      aria-current={current}
      onClick={() => openCard(card.key)}
    >
      <span className="row">
        <Avatar person={card.key} name={name} size={compact ? "medium" : "large"} />
        <span className="grow">
          <strong className="truncate">{name || t.people.unnamed}</strong>
          <span className="hint truncate">{[age, occupation, region].filter(Boolean).join(" · ")}</span>
        </span>
        {isUnsaved && !current && <span className="chip chip-warning">{t.people.unsaved}</span>}
      </span>
      {!compact && <span className="clamp muted">{belief ? valueText(belief) : description}</span>}
    </button>
  );
}
