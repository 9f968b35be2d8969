import { useState } from "react";
import type { Reader } from "../../../api/generated";
import { Avatar } from "../../../components/Avatar";
import { SearchBox } from "../../../components/Field";
import { VirtualGrid } from "../../../components/VirtualGrid";
import { useText } from "../../../i18n";
import { Chances } from "./Chances";
import { letterOf } from "./letters";

/** With more wordings, a row has room for the bars alone. */
const MOST_WITH_NUMBERS = 2;

interface Props {
  readers: Reader[];
  seat: number | null;
  onSeat: (seat: number) => void;
}

/** Each person, likeliest to agree with the first wording first. */
export function Readers({ readers, seat, onSeat }: Props) {
  const { predict, messageTest, people: words } = useText();
  const [search, setSearch] = useState("");
  const wordings = readers[0]?.predictions ?? [];
  const people = readers
    .flatMap(({ predictions }, place) => (predictions[0] ? [{ first: predictions[0], predictions, place }] : []))
    .filter(({ first }) => first.name.toLowerCase().includes(search.trim().toLowerCase()))
    .sort((a, b) => b.first.p_agree - a.first.p_agree);
  return (
    <section className="card" data-bars-only={wordings.length > MOST_WITH_NUMBERS}>
      <header className="row">
        <h3 className="grow">{predict.eachPerson}</h3>
        <span className="hint">{predict.legend}</span>
        <SearchBox label={words.search} value={search} onValue={setSearch} />
      </header>
      <div className="row forecast-letters hint" aria-hidden>
        {wordings.map((_, place) => (
          <span key={place} className="grow">
            {letterOf(place)}
          </span>
        ))}
      </div>
      {people.length === 0 && <p className="muted">{words.noMatch}</p>}
      <VirtualGrid
        className="forecasts"
        label={predict.eachPerson}
        items={people}
        keyOf={({ place }) => String(place)}
        rowHeight={34}
      >
        {({ first: { person, name }, predictions, place }) => (
          <button type="button" className="forecast row" aria-pressed={place === seat} onClick={() => onSeat(place)}>
            <Avatar person={person} name={name} size="small" />
            <span className="truncate forecast-name">{name}</span>
            {predictions.map((prediction, wording) => (
              <Chances key={wording} prediction={prediction} />
            ))}
          </button>
        )}
      </VirtualGrid>
      <p className="hint">{messageTest.peopleHint}</p>
    </section>
  );
}
