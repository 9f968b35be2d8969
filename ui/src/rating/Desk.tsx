import { ChevronLeft, ChevronRight, CircleCheck, SkipForward, Undo2 } from "lucide-react";
import { useEffect, useState, type KeyboardEvent, type ReactNode } from "react";
import type { Deck, Mark } from "../api/generated";
import { Placeholder } from "../components/Blank";
import { Button, IconButton } from "../components/Button";
import { TextArea } from "../components/Field";
import { useKeys } from "../lib/keys";
import { CardView } from "./CardView";
import { Queries } from "./Queries";
import { isDone, SCALE, type Move } from "./sitting";
import { useDeskText } from "./text";
import { useSitting } from "./useSitting";
import "./desk.css";
import "./phone.css";

const IS_TOUCHED = matchMedia("(hover: none) and (pointer: coarse)").matches;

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

/** One card at a time, by keyboard or by touch. It knows nothing but its deck. */
export function Desk({ deck, onMark, tools, farewell, onward, notice }: Props) {
  const desk = useDeskText();
  const [sitting, make] = useSitting(deck);
  const [root, setRoot] = useState<HTMLElement | null>(null);
  useEffect(() => {
    root?.focus();
  }, [root]);
  useEffect(() => {
    root?.scrollTo(0, 0);
  }, [root, sitting.at]);

  function play(move: Move) {
    make(move).forEach((mark) => onMark(mark));
    if (move.kind !== "write") root?.focus({ preventScroll: true });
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
  const labels = IS_TOUCHED ? desk.touchFields : desk.fields;
  const help = IS_TOUCHED ? { score: desk.scale, other: "" } : { score: desk.scaleKeys, other: desk.keys };
  return (
    <section ref={setRoot} className="desk pane grow" tabIndex={-1} aria-label={desk.tasks[deck.task]} data-card={at}>
      <header className="pane-header">
        <h2>{desk.tasks[deck.task]}</h2>
        <span className="desk-rater muted truncate">{deck.rater}</span>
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
          <p className="desk-lead hint">{desk.lead(deck.rater)}</p>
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
            {deck.task === "score" && <p className="hint desk-scale">{desk.scale}</p>}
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
                  aria-label={labels[field]}
                  placeholder={labels[field]}
                  value={rating[field]}
                  onKeyDown={leaveOnEnter}
                  onValue={(text) => play({ kind: "write", field, text })}
                />
              ))}
            </div>
          </>
        )}
        <div className="desk-moves row">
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
          <span className="desk-keys hint grow truncate">{deck.task === "score" ? help.score : help.other}</span>
          <IconButton
            icon={ChevronLeft}
            label={desk.earlier}
            disabled={at === 0}
            onClick={() => play({ kind: "card", by: -1 })}
          />
          {card && <span className="desk-item hint">{desk.item(at + 1)}</span>}
          <IconButton
            icon={ChevronRight}
            label={desk.later}
            disabled={at >= ratings.length - 1}
            onClick={() => play({ kind: "card", by: 1 })}
          />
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
