import type { MessageTestView } from "../../../api/generated";
import { useText } from "../../../i18n";
import { CalibrationBadge } from "../ResultParts";
import { nameOf } from "../store";
import { letterOf } from "./letters";

/** The answer, how far it can be trusted, and the wordings that it is about. */
export function Headline({ view: { answer, is_calibrated, summary } }: { view: MessageTestView }) {
  const { messageTest: text, forum } = useText();
  const { id, audience, people, posts, seed } = summary;
  const source = audience.kind === "panel" ? audience.name : audience.kind === "voters" && nameOf(audience.survey);
  const facts = [id, source, forum.people(people), seed !== null && forum.seed(seed)];
  return (
    <section className="headline">
      <h3>{answer}</h3>
      <p className="row">
        <CalibrationBadge calibrated={is_calibrated ? text.calibrated : null} />
        <span className="hint truncate">{facts.filter(Boolean).join(" · ")}</span>
      </p>
      {posts.map((post, place) => (
        <div key={place} className="wording">
          <span className="wording-letter">{letterOf(place)}</span>
          <p className="prose grow" dir="auto">
            {post}
          </p>
        </div>
      ))}
    </section>
  );
}
