import type { Reader } from "../../../api/generated";
import { optionsOf } from "../../../components/Choice";
import { useText } from "../../../i18n";
import { Quote } from "../Quote";
import { SimulatedBadge } from "../ResultParts";
import { letterOf } from "./letters";

/** For each wording, what those who agree would write beside what the others would. */
export function SampleReplies({ readers, posts }: { readers: Reader[]; posts: string[] }) {
  const { messageTest: text } = useText();
  const replies = readers.flatMap(({ samples, predictions: [author] }) =>
    author ? samples.map((sample) => ({ ...sample, author })) : [],
  );
  if (replies.length === 0) return null;
  return (
    <section className="card sample-replies">
      <header className="row">
        <h3 className="grow">{text.replies}</h3>
        <SimulatedBadge />
      </header>
      {posts.map((post, place) => (
        <div key={place} className="sample-wording">
          <div className="wording">
            <span className="wording-letter">{letterOf(place)}</span>
            <p className="truncate grow muted">{post}</p>
          </div>
          {optionsOf(text.sides).map(([side, label]) => {
            const own = replies.filter(({ wording, stance }) => wording === place && stance === side);
            return (
              <div key={side} className="sample-side">
                <span className={`chip ${side === "agree" ? "chip-good" : "chip-bad"}`}>{label}</span>
                {own.map(({ author: { person, name }, reply }) => (
                  <Quote key={person} person={person} name={name} text={reply} />
                ))}
                {own.length === 0 && <p className="hint">{text.noReply}</p>}
              </div>
            );
          })}
        </div>
      ))}
    </section>
  );
}
