import type { Comparison, PostId } from "../../../api/generated";
import { useText } from "../../../i18n";
import { FORMATS, NETWORK_MEASURES } from "../network/figures";
import { Verdict } from "./Verdict";

/** Each figure of a network in the original and in the branch, and how far seeds alone move it. */
export function NetworkContrasts({ comparison, post }: { comparison: Comparison; post: PostId }) {
  const { fork, network } = useText();
  const { contrasts, controls_counted: counted } = comparison;
  if (contrasts.length === 0) return null;
  return (
    // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it may scroll, and the keyboard must reach it then
    <section className="card contrasts" tabIndex={0}>
      <Verdict comparison={comparison} />
      <table>
        <thead>
          <tr>
            <td />
            {Object.values(fork.columns).map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {NETWORK_MEASURES.map((measure) => {
            const contrast = contrasts.find((row) => row.measure === measure);
            if (!contrast) return null;
            const { original, branch, difference, noise, beyond_noise: beyond } = contrast;
            const format = FORMATS[measure];
            const size = format(Math.abs(difference));
            const signed = size === format(0) ? size : `${difference < 0 ? "−" : "+"}${size}`;
            return (
              <tr key={measure} data-measure={measure}>
                <th scope="row" title={network.measureHints[measure]}>
                  {network.measures[measure]}
                </th>
                <td>{format(original)}</td>
                <td>{format(branch)}</td>
                <td data-beyond={beyond} title={beyond ? fork.beyond : undefined}>
                  {beyond ? <mark>{signed}</mark> : signed}
                  {noise !== null && <span className="hint"> ±{format(noise)}</span>}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <p className="hint">
        {fork.networkMethod(post)} {counted > 0 && fork.noise(counted)}
      </p>
    </section>
  );
}
