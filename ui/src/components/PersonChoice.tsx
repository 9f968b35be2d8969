import { Search } from "lucide-react";
import { useId, useMemo, useState, type KeyboardEvent } from "react";
import type { PersonId, Speaker } from "../api/generated";
import { useText } from "../i18n";
import { useSortedByName } from "../lib/byName";
import { findPeople } from "../lib/findPeople";
import { Input, Select } from "./Field";

const MOST_IN_A_MENU = 20;
const MOST_MATCHES = 7;

interface Props {
  id?: string;
  "aria-label"?: string;
  "aria-describedby"?: string;
  name: string;
  people: Speaker[];
  /** Empty for nobody. */
  value: PersonId;
  /** What nobody is called. Without it, somebody must be chosen. */
  nobody?: string;
  onValue: (person: PersonId) => void;
}

/** One of some people: from a menu if they are few, and by typing a name if they are a crowd. */
export function PersonChoice({ people, nobody, ...control }: Props) {
  const sorted = useSortedByName(people);
  const all = useMemo(() => (nobody ? [{ id: "", name: nobody }, ...sorted] : sorted), [nobody, sorted]);
  if (people.length > MOST_IN_A_MENU) return <PersonSearch people={all} {...control} />;
  return (
    <Select {...control}>
      {all.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </Select>
  );
}

function PersonSearch({ people, value, onValue, ...control }: Omit<Props, "nobody">) {
  const { personSearch: text } = useText();
  const list = useId();
  // Null while the list is closed.
  const [search, setSearch] = useState<string | null>(null);
  const [active, setActive] = useState(0);
  const found = useMemo(() => (search === null ? [] : findPeople(people, search)), [people, search]);
  const shown = found.slice(0, MOST_MATCHES);
  const chosen = people.find(({ id }) => id === value)?.name ?? "";

  function find(search: string) {
    setSearch(search);
    setActive(0);
  }
  function choose(person: Speaker | undefined) {
    setSearch(null);
    if (person) onValue(person.id);
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step && search === null) find("");
    else if (step) setActive(Math.max(0, Math.min(shown.length - 1, active + step)));
    else if (search !== null && event.key === "Enter") choose(shown[active]);
    else if (search !== null && event.key === "Escape") setSearch(null);
    else return;
    event.preventDefault();
  }

  return (
    <div className="search person-search">
      <Search aria-hidden />
      <Input
        {...control}
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={shown.length > 0}
        aria-controls={shown.length > 0 ? list : undefined}
        aria-activedescendant={shown[active] && `${list}-${active}`}
        spellCheck={false}
        placeholder={text.placeholder}
        value={search ?? chosen}
        onValue={find}
        onFocus={({ target }) => target.select()}
        onClick={() => find(search ?? "")}
        onBlur={() => setSearch(null)}
        onKeyDown={onKeyDown}
      />
      {search !== null && (
        <div className="person-matches">
          {shown.length > 0 && (
            <div id={list} role="listbox" aria-label={text.matches}>
              {shown.map((person, index) => (
                <div
                  key={person.id}
                  id={`${list}-${index}`}
                  className="row"
                  role="option"
                  tabIndex={-1}
                  aria-selected={index === active}
                  onMouseDown={(event) => {
                    // The field keeps the focus.
                    event.preventDefault();
                    choose(person);
                  }}
                >
                  <span className="truncate">{person.name}</span>
                  <span className="hint truncate grow">{person.id}</span>
                </div>
              ))}
            </div>
          )}
          {found.length === 0 && <p className="hint">{text.none}</p>}
          {found.length > shown.length && <p className="hint">{text.more(found.length - shown.length)}</p>}
        </div>
      )}
    </div>
  );
}
