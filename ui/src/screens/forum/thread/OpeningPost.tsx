import { FlaskConical } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Plan } from "../../../api/generated";
import { useText } from "../../../i18n";

const LONG_CHARACTERS = 600;

export function OpeningPost({ plan, children }: { plan: Plan; children: ReactNode }) {
  const { forum, composer } = useText();
  const [whole, setWhole] = useState(false);
  const characters = Array.from(plan.post);
  const long = characters.length > LONG_CHARACTERS;
  const facts = [
    forum.people(plan.people.length),
    forum.rounds(plan.rounds),
    plan.model,
    forum.seed(plan.seed),
    ...(plan.memory === "clean" ? [composer.memoryModes.clean] : []),
  ];
  return (
    <>
      <article className="opening card" aria-label={forum.openingPost}>
        <p className="opening-text prose" dir="auto">
          {long && !whole ? `${characters.slice(0, LONG_CHARACTERS).join("")}…` : plan.post}
        </p>
        {long && (
          <button type="button" className="link" aria-expanded={whole} onClick={() => setWhole(!whole)}>
            {whole ? forum.showLess : forum.showAll}
          </button>
        )}
        <p className="hint">{facts.join(" · ")}</p>
        {children}
      </article>
      <p className="simulated hint">
        <span className="chip">
          <FlaskConical aria-hidden />
          {forum.simulated}
        </span>
        {forum.simulatedNote}
      </p>
    </>
  );
}
