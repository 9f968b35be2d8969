import { useQuery } from "@tanstack/react-query";
import { query } from "../../../api/queries";
import { Button } from "../../../components/Button";
import { Pending } from "../../../components/Placeholder";
import { Part, SidePanel } from "../../../components/SidePanel";
import { useLanguage, useText } from "../../../i18n";
import { formatWhen } from "../../../lib/format";
import type { Card } from "../edits";
import { isSame } from "../profile";
import { restore, toggleSide } from "../store";
import { changesBetween } from "./changes";

const CHANGES_SHOWN = 8;

export function Versions({ card }: { card: Card }) {
  const t = useText();
  const text = t.studio.versions;
  const language = useLanguage();
  const versions = useQuery({ ...query("list_versions", { person: card.key }), enabled: card.person !== null });
  const { name, age, occupation, region, about, interests, value, example, conflictPrinciple, slang, moodWord } =
    t.people;
  const fields: Partial<Record<string, string>> = {
    ...{ name, age, occupation, region, about, interests, slang, language: t.people.language },
    ...{ values: value, example_replies: example, conflict_principle: conflictPrinciple, current_mood: moodWord },
    attributes: t.people.attributes.noun,
    ...t.people.traits,
    ...t.people.tendencies,
    ...t.people.memories,
    ...t.mood.dimensions,
  };
  return (
    <SidePanel
      className="versions"
      label={text.title}
      heading={<h2 className="grow">{text.title}</h2>}
      onClose={() => toggleSide("versions")}
    >
      {!card.person ? <p className="part muted">{text.none}</p> : !versions.data && <Pending query={versions} />}
      {versions.data?.map(({ number, saved, cause, profile }, index, all) => {
        const changes = changesBetween(all[index + 1]?.profile, profile);
        const tool = isSame(profile, card.profile) ? (
          index === 0 && <span className="chip chip-accent">{text.current}</span>
        ) : (
          <Button onClick={() => restore(card, profile)}>{text.restore}</Button>
        );
        return (
          <Part key={number} title={`${text.causes[cause]} · ${formatWhen(saved, language)}`} tools={tool}>
            <ul className="changes">
              {changes.slice(0, CHANGES_SHOWN).map(({ isAdded, field, text: content }, place) => (
                <li key={place} className="clamp">
                  <span className="muted">{fields[field] ?? field}</span>{" "}
                  {isAdded ? <ins>{content}</ins> : <del>{content}</del>}
                </li>
              ))}
              {changes.length > CHANGES_SHOWN && <li className="muted">{text.more(changes.length - CHANGES_SHOWN)}</li>}
              {changes.length === 0 && <li className="muted">{text.reordered}</li>}
            </ul>
          </Part>
        );
      })}
    </SidePanel>
  );
}
