import type { Card, Query, Rating } from "../api/generated";
import { optionCount, SCALE } from "./sitting";
import { useDeskText } from "./text";

interface Props {
  queries: Query[];
  card: Card;
  rating: Rating;
  /** The query that a digit answers. */
  current: number;
  onChoose: (query: number, option: number) => void;
}

export function Queries({ queries, card, rating, current, onChoose }: Props) {
  const desk = useDeskText();
  function labels(query: Query): string[] {
    if (query === "author") return card.people.map(({ name }) => name);
    if (query === "better" || query === "convincing" || query === "real") return Object.values(desk.options[query]);
    return Array.from({ length: SCALE }, (_, index) => String(index + 1));
  }
  const wording = card.thread ? { ...desk.queries, relevance: desk.relevanceToComment } : desk.queries;
  return queries.map((query, index) => (
    <div
      key={query}
      className="query"
      role="group"
      aria-label={wording[query]}
      aria-current={index === current}
      data-scale={optionCount(query, card) === SCALE}
    >
      <span className="grow">{wording[query]}</span>
      {labels(query).map((label, option) => (
        <button
          key={option}
          type="button"
          className="query-option"
          tabIndex={-1}
          aria-pressed={!rating.skipped && rating.choices[index] === option}
          onClick={() => onChoose(index, option)}
        >
          {optionCount(query, card) !== SCALE && <kbd aria-hidden>{option + 1}</kbd>}
          <span className="truncate">{label}</span>
        </button>
      ))}
    </div>
  ));
}
