import type { Mood } from "../../../api/generated";
import { useText } from "../../../i18n";
import { MOOD_DIMENSIONS } from "../../../lib/mood";

/** Each dimension on its own scale: a ring where it was, a dot where it is. */
export function MoodChange({ before, after }: { before: Mood; after: Mood }) {
  const t = useText();
  return (
    <table className="mood">
      <thead>
        <tr>
          <td colSpan={2} />
          <th scope="col">○ {t.turn.before}</th>
          <th scope="col">● {t.turn.after}</th>
        </tr>
      </thead>
      <tbody>
        {MOOD_DIMENSIONS.map(([dimension, lowest]) => {
          const place = (value: number) => (100 * (value - lowest)) / (1 - lowest);
          const [from, to] = [place(before[dimension]), place(after[dimension])];
          return (
            <tr key={dimension}>
              <th scope="row">{t.mood.dimensions[dimension]}</th>
              <td className="mood-scale">
                <div aria-hidden>
                  <span className="mood-zero" style={{ left: `${place(0)}%` }} />
                  <span
                    className="mood-move"
                    style={{ left: `${Math.min(from, to)}%`, width: `${Math.abs(to - from)}%` }}
                  />
                  <span className="mood-before" style={{ left: `${from}%` }} />
                  <span className="mood-after" style={{ left: `${to}%` }} />
                </div>
              </td>
              <td className="muted">{before[dimension].toFixed(2)}</td>
              <td>{after[dimension].toFixed(2)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
