import { Lightbulb } from "lucide-react";
import type { Advice } from "../../../api/generated";
import { useText } from "../../../i18n";
import { openCard } from "../store";

export function Tips({ advice }: { advice: Advice[] }) {
  const text = useText().studio.advice;
  function said(one: Advice) {
    if (one.kind === "contradiction") return text.contradiction(one.other);
    if (one.kind !== "twin") return text[one.kind];
    return (
      <>
        {text.twin(one.shared, one.of)}{" "}
        <button type="button" className="link" onClick={() => openCard(one.person)}>
          {one.name}
        </button>
      </>
    );
  }
  return advice.map((one, index) => (
    <p key={index} className="tip" role="note" data-advice={one.kind}>
      <Lightbulb aria-hidden />
      <span>{said(one)}</span>
    </p>
  ));
}
