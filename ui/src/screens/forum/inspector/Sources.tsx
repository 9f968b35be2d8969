import type { Passage, Turn } from "../../../api/generated";
import { useText } from "../../../i18n";
import { openRun } from "../../../state/place";

export function Memories({ turn }: { turn: Turn }) {
  const { turn: text } = useText();
  if (turn.recalled.length === 0) return <p className="muted">{text.noMemories}</p>;
  return (
    <ul className="memories">
      {turn.recalled.map(({ kind, text: memory, run, turn: origin, relevance }, index) => (
        <li key={index}>
          <p className="prose" dir="auto">
            {memory}
          </p>
          <p className="hint">
            {text.memoryKinds[kind]} · {relevance !== null && `${text.relevance(relevance.toFixed(2))} · `}
            {run === null ? (
              text.fromUser
            ) : (
              <button type="button" className="link" onClick={() => openRun(run, origin)}>
                {run === turn.run ? text.fromHere : text.fromRun(run)}
              </button>
            )}
          </p>
        </li>
      ))}
    </ul>
  );
}

export function Passages({ passages }: { passages: Passage[] }) {
  const { turn: text } = useText();
  if (passages.length === 0) return null;
  return (
    <ul className="passages">
      {passages.map(({ file, page, text: passage, relevance }, index) => (
        <li key={index}>
          <p className="prose" dir="auto">
            {passage}
          </p>
          <p className="hint">
            {[file, page !== null && text.page(page), text.relevance(relevance.toFixed(2))].filter(Boolean).join(" · ")}
          </p>
        </li>
      ))}
    </ul>
  );
}
