import type { Card, Sketch } from "../api/generated";
import { useDeskText, useMannerWords } from "./text";

interface Props {
  card: Card;
  /** Of the people or the replies, where one is to be picked. */
  picked: number | null;
}

/** The person, the message with the post that it stands under, and the reply. Where there are several of one, each has the digit that picks it. */
export function CardView({ card: { people, thread, post, replies }, picked }: Props) {
  const desk = useDeskText();
  const digit = (index: number, count: number) => count > 1 && <kbd>{index + 1}</kbd>;
  return (
    <div className="desk-card" data-line-up={people.length > 1}>
      <div className="desk-people">
        {people.map((person, index) => (
          <section key={index} className="card sketch" data-picked={people.length > 1 && picked === index}>
            <h3 className="row">
              {digit(index, people.length)}
              {person.name}
            </h3>
            <SketchView person={person} />
          </section>
        ))}
      </div>
      <div className="desk-texts">
        {thread && (
          <div className="desk-opening">
            <h3 className="label muted">{desk.thread}</h3>
            <p className="quote desk-thread">{thread}</p>
          </div>
        )}
        <div className="desk-message">
          <h3 className="label muted">{thread ? desk.comment : desk.post}</h3>
          <p className="quote desk-post">{post}</p>
        </div>
        {replies.map((reply, index) => (
          <section key={index} className="card desk-reply" data-picked={replies.length > 1 && picked === index}>
            <h3 className="label muted row">
              {digit(index, replies.length)}
              {desk.reply}
            </h3>
            <p className="prose">{reply}</p>
          </section>
        ))}
      </div>
    </div>
  );
}

function SketchView({ person: { facts, manner, about, values, examples } }: { person: Sketch }) {
  const known = useMannerWords();
  return (
    <>
      <p className="hint">{[...facts, ...manner.map((word) => known[word] ?? word)].join(" · ")}</p>
      {about && <p className="prose">{about}</p>}
      <ul>
        {values.map((value, index) => (
          <li key={index}>{value}</li>
        ))}
      </ul>
      {examples.map((example, index) => (
        <p key={index} className="quote">
          {example}
        </p>
      ))}
    </>
  );
}
