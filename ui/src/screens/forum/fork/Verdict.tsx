import type { Comparison } from "../../../api/generated";
import { useText } from "../../../i18n";

/** How many of the differences are beyond noise, or why that cannot be said. */
export function Verdict({ comparison: { contrasts, controls, controls_counted } }: { comparison: Comparison }) {
  const { fork } = useText();
  if (controls_counted === 0) return <h3>{controls.length === 0 ? fork.noControls : fork.awaitingControls}</h3>;
  return <h3>{fork.verdict(contrasts.filter(({ beyond_noise }) => beyond_noise).length, contrasts.length)}</h3>;
}
