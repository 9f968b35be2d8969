import { useText } from "../../../../i18n";
import { useDark } from "../../../../state/preferences";
import { FAINT, paletteOf } from "./palette";

export function Legend() {
  const { network, turn } = useText();
  const { stances, unreached } = paletteOf(useDark());
  return (
    <ul className="map-legend hint">
      <li>
        {turn.stances.disagree}
        {stances.map((background) => (
          <span key={background} className="map-swatch" style={{ background }} />
        ))}
        {turn.stances.agree}
      </li>
      <li>
        {[stances[0], stances.at(-1)].map((background) => (
          <span key={background} className="map-swatch" style={{ background, opacity: FAINT }} />
        ))}
        {network.map.elsewhere}
      </li>
      <li>
        <span className="map-swatch" style={{ background: unreached }} />
        {network.unseen}
      </li>
      <li>
        <span className="map-swatch" data-ring="author" />
        {network.map.author}
      </li>
      <li>{network.map.size}</li>
    </ul>
  );
}
