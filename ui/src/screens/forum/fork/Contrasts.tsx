import type { Comparison, Contrast, Measure } from "../../../api/generated";
import { Avatar } from "../../../components/Avatar";
import { useText } from "../../../i18n";
import { useSortedByName } from "../../../lib/byName";
import { formatSigned } from "../../../lib/format";

const MEASURES = ["stance", "replies", "sentiment", "pleasure", "anger"] as const satisfies Measure[];

/** For each person and measure, the branch's mean less the original's, and how far seeds alone move it. */
export function Contrasts({ comparison }: { comparison: Comparison }) {
  const { fork } = useText();
  const { contrasts, branch, turns, controls, controls_counted: counted } = comparison;
  const people = useSortedByName(branch.people);
  if (turns === 0 || contrasts.length === 0) return null;
  const found = contrasts.filter(({ beyond_noise }) => beyond_noise).length;
  const rows = [{ id: null, name: fork.everyone }, ...people].filter(({ id }) =>
    contrasts.some(({ person }) => person === id),
  );
  const verdict = () => {
    if (counted === 0) return controls.length === 0 ? fork.noControls : fork.awaitingControls;
    return fork.verdict(found, contrasts.length);
  };
  return (
    <section className="card contrasts">
      <h3>{verdict()}</h3>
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
      <p className="hint">{fork.method(turns, counted)}</p>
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
