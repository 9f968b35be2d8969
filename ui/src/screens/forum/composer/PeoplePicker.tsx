import { useState } from "react";
import type { Person, PersonId } from "../../../api/generated";
import { Avatar } from "../../../components/Avatar";
import { Button } from "../../../components/Button";
import { SearchBox } from "../../../components/Field";
import { Notice } from "../../../components/Notice";
import { VirtualGrid } from "../../../components/VirtualGrid";
import { useText } from "../../../i18n";
import { useSortedByName } from "../../../lib/byName";
import { PanelChoice } from "../../people/panels/PanelChoice";
import { matchesSearch } from "../../people/search";
import { useAddExamples } from "../../people/useAddExamples";

interface Props {
  people: Person[];
  picked: PersonId[];
  /** A start was tried with nobody picked. */
  missing: boolean;
  onPicked: (people: PersonId[]) => void;
}

export function PeoplePicker({ people, picked, missing, onPicked }: Props) {
  const t = useText();
  const [search, setSearch] = useState("");
  const { addExamples, busy } = useAddExamples();
  const found = useSortedByName(people).filter(({ profile }) => matchesSearch(profile, search));
  const toggle = (person: PersonId) =>
    onPicked(picked.includes(person) ? picked.filter((id) => id !== person) : [...picked, person]);

  if (people.length === 0) {
    const add = (
      <Button disabled={busy} onClick={addExamples}>
        {t.people.addExamples}
      </Button>
    );
    return (
      <Notice tone={missing ? "error" : "info"} actions={add}>
        {t.composer.noPeople}
      </Notice>
    );
  }
  return (
    <div className="field">
      <div className="row">
        <span className="label">{t.composer.people}</span>
        <span className="hint grow">{t.composer.picked(picked.length)}</span>
        <Button variant="quiet" onClick={() => onPicked([...new Set([...picked, ...found.map(({ id }) => id)])])}>
          {t.composer.pickAll}
        </Button>
        <Button variant="quiet" disabled={picked.length === 0} onClick={() => onPicked([])}>
          {t.composer.pickNone}
        </Button>
        <SearchBox label={t.people.search} value={search} onValue={setSearch} />
      </div>
      <PanelChoice picked={picked} onPicked={onPicked} />
      {found.length === 0 && <p className="muted">{t.people.noMatch}</p>}
      <VirtualGrid
        className="picker"
        label={t.composer.people}
        items={found}
        keyOf={({ id }) => id}
        rowHeight={50}
        minColumnWidth={176}
      >
        {({ id, profile: { core_identity: identity } }) => (
          <button
            type="button"
            className="pick"
            data-person={id}
            aria-pressed={picked.includes(id)}
            onClick={() => toggle(id)}
          >
            <Avatar person={id} name={identity.name} />
            <span className="grow">
              <strong className="truncate">{identity.name}</strong>
              <span className="truncate hint">{identity.occupation}</span>
            </span>
            {picked.includes(id) && (
              <span className="pick-order" aria-hidden>
                {picked.indexOf(id) + 1}
              </span>
            )}
          </button>
        )}
      </VirtualGrid>
      {missing && (
        <p className="field-error" role="alert">
          {t.composer.nobodyPicked}
        </p>
      )}
    </div>
  );
}
