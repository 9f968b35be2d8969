import type { Preview } from "../../api/generated";
import { useLanguage, useText } from "../../i18n";
import { attributeLines } from "../people/attributes";
import { valueText } from "../people/profile";

/** The first people and texts, as they would be stored. */
export function Samples({ preview: { people, texts }, isOutdated }: { preview: Preview; isOutdated: boolean }) {
  const t = useText();
  const language = useLanguage();
  if (people.length + texts.length === 0) return null;
  const when = (time: string) =>
    new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" });
  const line = (parts: unknown[]) => parts.filter(Boolean).join(" · ");
  return (
    <section className="samples" aria-label={t.imports.samples} data-outdated={isOutdated}>
      <h3>{t.imports.samples}</h3>
      {people.map(
        ({ core_identity: { name, age, occupation, region, about }, attributes, values, example_replies }, index) => (
          <div key={index} className="card">
            <strong className="truncate">{line([name, age, occupation, region])}</strong>
            <span className="clamp sample-attributes">{line(attributeLines(attributes))}</span>
            <span className="clamp muted">{values[0] ? valueText(values[0]) : about}</span>
            {values.length + example_replies.length > 0 && (
              <span className="hint">{t.imports.sampleCounts(values.length, example_replies.length)}</span>
            )}
          </div>
        ),
      )}
      {texts.map(({ author, text, likes, time }, index) => (
        <div key={index} className="card">
          <span className="clamp">{text}</span>
          <span className="hint">{line([author, time && when(time), likes !== null && t.imports.likes(likes)])}</span>
        </div>
      ))}
    </section>
  );
}
