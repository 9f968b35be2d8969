import { useState, type ReactNode } from "react";
import type { Prediction, Predictions } from "../../api/generated";
import { Avatar } from "../../components/Avatar";
import { SearchBox } from "../../components/Field";
import { FigureTable } from "../../components/FigureTable";
import { FigureText } from "../../components/FigureText";
import { VirtualGrid } from "../../components/VirtualGrid";
import { useText } from "../../i18n";
import { formatPercent } from "../../lib/format";

interface Props {
  found: Predictions;
  seat: number | null;
  onSeat: (seat: number) => void;
}

/** The split by group, and then each person, likeliest to agree first. */
export function Crowd({ found: { wordings, splits }, seat, onSeat }: Props) {
  const { predict, people: words } = useText();
  const [search, setSearch] = useState("");
  const known: Partial<Record<string, string>> = predict.traits;
  const people = (wordings[0] ?? [])
    .map((prediction, place) => ({ prediction, place }))
    .filter(({ prediction }) => prediction.name.toLowerCase().includes(search.trim().toLowerCase()))
    .sort((a, b) => b.prediction.p_agree - a.prediction.p_agree);
  const columns =
    wordings.length > 1 ? [predict.wordings.first, predict.wordings.second, predict.difference] : [predict.agree];
  const rows = splits.map(({ by, group, agree, difference }): [string, ReactNode[]] => [
    by ? `${known[by] ?? by} · ${group}` : predict.everybody,
    [
      agree[0]?.n,
      ...agree.map((figure, wording) => <FigureText key={wording} figure={figure} as="share" />),
      ...(difference ? [<FigureText key="difference" figure={difference} as="points" />] : []),
    ],
  ]);
  return (
    <>
      <section className="card">
        <header className="row">
          <h3 className="grow">{predict.eachPerson}</h3>
          <span className="hint">{predict.legend}</span>
          <SearchBox label={words.search} value={search} onValue={setSearch} />
        </header>
        <VirtualGrid
          className="forecasts"
          label={predict.eachPerson}
          items={people}
          keyOf={({ place }) => String(place)}
          rowHeight={34}
        >
          {({ prediction: { person, name }, place }) => (
            <button type="button" className="forecast row" aria-pressed={place === seat} onClick={() => onSeat(place)}>
              <Avatar person={person} name={name} size="small" />
              <span className="truncate forecast-name">{name}</span>
              {wordings.map((wording, index) => wording[place] && <Chances key={index} prediction={wording[place]} />)}
            </button>
          )}
        </VirtualGrid>
      </section>
      {rows.length > 0 && (
        <FigureTable name="splits" title={predict.byGroup} columns={[predict.count, ...columns]} rows={rows}>
          <p className="hint">{predict.splitHint}</p>
        </FigureTable>
      )}
    </>
  );
}

export function Chances({ prediction: { p_agree, p_pass, p_disagree } }: { prediction: Prediction }) {
  const { predict } = useText();
  const [agree, disagree] = [formatPercent(p_agree), formatPercent(p_disagree)];
  return (
    <span className="chances row grow" role="img" aria-label={predict.chances(agree, disagree)}>
      <span>{agree}</span>
      <span className="chances-bar grow">
        {[p_agree, p_pass, p_disagree].map((chance, part) => (
          <span key={part} style={{ flexGrow: chance }} />
        ))}
      </span>
      <span>{disagree}</span>
    </span>
  );
}
