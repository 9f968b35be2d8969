import { useMemo } from "react";
import type { Spread } from "../../../api/generated";
import { useText } from "../../../i18n";
import { formatCount } from "../../../lib/format";
import { figuresOf, FORMATS, NETWORK_MEASURES, whoSaw, type NetworkMeasure } from "./figures";

interface Props {
  spread: Spread;
  people: number;
  /** A seat. */
  author: number | null;
}

export function Headline({ spread, people, author }: Props) {
  const { network: text } = useText();
  const unseen = useMemo(() => people - whoSaw(spread, author).size, [spread, people, author]);
  const figures = figuresOf(spread);
  const decided = spread.rounds.at(-1)?.decided ?? 0;
  const [reach, ...others] = NETWORK_MEASURES;
  const figure = (measure: NetworkMeasure) => (
    <div key={measure} data-figure={measure} title={text.measureHints[measure]}>
      <dt className="hint">{text.measures[measure]}</dt>
      <dd>
        {figures[measure] === null ? "–" : FORMATS[measure](figures[measure])}
        {measure === "stance" && decided > 0 && <span className="hint"> {text.among(formatCount(decided))}</span>}
      </dd>
    </div>
  );
  return (
    <dl className="network-figures">
      {figure(reach)}
      <div data-figure="unseen">
        <dt className="hint">{text.unseen}</dt>
        <dd>{formatCount(unseen)}</dd>
      </div>
      {others.map(figure)}
    </dl>
  );
}
