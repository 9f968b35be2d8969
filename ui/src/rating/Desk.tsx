import { CircleCheck, SkipForward, Undo2 } from "lucide-react";
import { useEffect, useState, type KeyboardEvent, type ReactNode } from "react";
import type { Deck, Mark } from "../api/generated";
import { Button } from "../components/Button";
import { TextArea } from "../components/Field";
import { Placeholder } from "../components/Placeholder";
import { useText } from "../i18n";
import { useKeys } from "../lib/keys";
import { CardView } from "./CardView";
import { Queries } from "./Queries";
import { isDone, SCALE, type Move } from "./sitting";
import { useSitting } from "./useSitting";
import "./desk.css";

interface Props {
  deck: Deck;
  /** Hears of every change to a rating. */
  onMark: (mark: Mark) => void;
  /** At the header's end. */
  tools: ReactNode;
  /** What to do when the deck is through. */
  farewell: string;
  /** Under the farewell, once every card is rated or skipped. */
  onward?: ReactNode;
  notice?: ReactNode;
}

/** One card at a time, all by keyboard. It knows nothing but its deck. */
export function Desk({ deck, onMark, tools, farewell, onward, notice }: Props) {
  const { desk } = useText();
  const [sitting, make] = useSitting(deck);
  const [root, setRoot] = useState<HTMLElement | null>(null);
  useEffect(() => root?.focus(), [root]);

  function play(move: Move) {
    make(move).forEach((mark) => onMark(mark));
    if (move.kind !== "write") root?.focus();
  }
  const last = deck.queries.length - 1;
  const answer = (option: number) => () => {
    if (deck.task === "score" || deck.task === "real") play({ kind: "choose", query: last, option });
  };
  const write = (field: string) => () => root?.querySelector<HTMLElement>(`[name=${field}]`)?.focus();
  const digits = Array.from(
    { length: SCALE },
    (_, option) => [(option + 1) % SCALE, () => play({ kind: "choose", option })] as const,
  );
  useKeys({
    ...Object.fromEntries(digits),
    y: answer(0),
    n: answer(1),
    Enter: () => play({ kind: "next" }),
    s: () => play({ kind: "skip" }),
    u: () => play({ kind: "undo" }),
    c: write("note"),
    r: write("rewrite"),
    ArrowUp: () => play({ kind: "query", by: -1 }),
    ArrowDown: () => play({ kind: "query", by: 1 }),
    ArrowLeft: () => play({ kind: "card", by: -1 }),
    ArrowRight: () => play({ kind: "card", by: 1 }),
    Escape: () => root?.focus(),
  });
  function leaveOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    root?.focus();
  }

  const { ratings, at } = sitting;
  const [card, rating, done] = [deck.cards[at], ratings[at], ratings.filter(isDone).length];
  const fields = deck.task === "line_up" ? (["note"] as const) : (["note", "rewrite"] as const);
  return (
    <section ref={setRoot} className="desk pane grow" tabIndex={-1} aria-label={desk.tasks[deck.task]} data-card={at}>
      <header className="pane-header">
        <h2>{desk.tasks[deck.task]}</h2>
        <span className="muted truncate">{deck.rater}</span>
        <div
          className="bar grow"
          role="progressbar"
          aria-label={desk.progress(done, ratings.length)}
          aria-valuenow={done}
          aria-valuemax={ratings.length}
        >
          <span style={{ width: `${(100 * done) / ratings.length}%` }} />
        </div>
        <span className="hint desk-progress">{desk.progress(done, ratings.length)}</span>
        {tools}
      </header>
      {notice}
      {card && rating ? (
        <div key={at} className="pane-body">
          <CardView card={card} picked={rating.skipped ? null : (rating.choices[0] ?? null)} />
        </div>
      ) : (
        <Placeholder icon={CircleCheck} title={desk.through} text={farewell}>
          {done === ratings.length && onward}
        </Placeholder>
      )}
      <footer className="pane-footer">
        {card && rating && (
          <>
            <Queries
              queries={deck.queries}
              card={card}
              rating={rating}
              current={sitting.query}
              onChoose={(query, option) => play({ kind: "choose", query, option })}
            />
            <div className="desk-fields">
              {fields.map((field) => (
                <TextArea
                  key={field}
                  name={field}
                  aria-label={desk.fields[field]}
                  placeholder={desk.fields[field]}
                  value={rating[field]}
                  onKeyDown={leaveOnEnter}
                  onValue={(text) => play({ kind: "write", field, text })}
                />
              ))}
            </div>
          </>
        )}
        <div className="row">
          <Button
            variant="quiet"
            icon={Undo2}
            keys="U"
            disabled={sitting.history.length === 0}
            onClick={() => play({ kind: "undo" })}
          >
            {desk.undo}
          </Button>
          <Button variant="quiet" icon={SkipForward} keys="S" disabled={!card} onClick={() => play({ kind: "skip" })}>
            {desk.skip}
          </Button>
          {rating?.skipped && <span className="chip">{desk.skipped}</span>}
          <span className="hint grow truncate">{deck.task === "score" ? desk.scaleKeys : desk.keys}</span>
          {card && <span className="hint">{desk.item(at + 1)}</span>}
          <Button
            variant="primary"
            keys="Enter"
            disabled={!rating || !isDone(rating)}
            onClick={() => play({ kind: "next" })}
          >
            {desk.next}
          </Button>
        </div>
      </footer>
    </section>
  );
}
