import type { Comparison, Contrast, Measure } from "../../../api/generated";
import { Avatar } from "../../../components/Avatar";
import { useText } from "../../../i18n";
import { useSortedByName } from "../../../lib/byName";
import { formatSigned } from "../../../lib/format";
import { Verdict } from "./Verdict";

const MEASURES = ["stance", "replies", "sentiment", "pleasure", "anger"] as const satisfies Measure[];
const MOST_PEOPLE = 100;

/** For each person and measure, the branch's mean less the original's, and how far seeds alone move it. */
export function Contrasts({ comparison }: { comparison: Comparison }) {
  const { fork } = useText();
  const { contrasts, branch, turns, controls_counted: counted } = comparison;
  const people = useSortedByName(branch.people);
  if (turns === 0 || contrasts.length === 0) return null;
  const isCrowd = people.length > MOST_PEOPLE;
  const listed = new Set(
    contrasts.filter((row) => !isCrowd || row.beyond_noise || row.person === null).map(({ person }) => person),
  );
  const rows = [{ id: null, name: fork.everyone }, ...people].filter(({ id }) => listed.has(id));
  return (
    // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it may scroll, and the keyboard must reach it then
    <section className="card contrasts" tabIndex={0}>
      <Verdict comparison={comparison} />
      <table>
        <thead>
          <tr>
            <td />
            {MEASURES.map((measure) => (
              <th key={measure} scope="col">
                {fork.measures[measure]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, name }) => (
            <tr key={id} data-person={id}>
              <th scope="row">
                <span className="row">
                  {id !== null && <Avatar person={id} name={name} size="small" />}
                  <span className="truncate">{name}</span>
                </span>
              </th>
              {MEASURES.map((measure) => (
                <Difference
                  key={measure}
                  contrast={contrasts.find((row) => row.person === id && row.measure === measure)}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="hint">
        {fork.method(turns)} {counted > 0 && fork.noise(counted)} {isCrowd && fork.onlyBeyond}
      </p>
    </section>
  );
}

function Difference({ contrast }: { contrast: Contrast | undefined }) {
  const { fork } = useText();
  if (!contrast) return <td className="muted">–</td>;
  const { original, branch, difference, noise, beyond_noise: beyond } = contrast;
  return (
    <td
      data-beyond={beyond}
      title={`${original.toFixed(2)} → ${branch.toFixed(2)}${beyond ? ` · ${fork.beyond}` : ""}`}
    >
      {beyond ? <mark>{formatSigned(difference)}</mark> : formatSigned(difference)}
      {noise !== null && <span className="hint"> ±{noise.toFixed(2)}</span>}
    </td>
  );
}
