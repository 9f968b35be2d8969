import { useMemo } from "react";
import type { Person } from "../../../api/generated";
import { Select, TextField } from "../../../components/Field";
import { Rows } from "../../../components/Rows";
import { useText } from "../../../i18n";
import { attributeLabel, groupsAmong, type Condition } from "./groups";

const NAMES_SHOWN = 12;

export interface Filter {
  search: string;
  conditions: Condition[];
}

interface Props {
  people: Person[];
  matching: Person[];
  filter: Filter;
  onFilter: (filter: Filter) => void;
}

export function FilterFields({ people, matching, filter, onFilter }: Props) {
  const t = useText();
  const text = t.people.panels;
  const groups = useMemo(() => groupsAmong(people.map(({ profile }) => profile)), [people]);
  const [first] = groups.keys();
  const names = matching.slice(0, NAMES_SHOWN).map(({ profile }) => profile.core_identity.name);
  return (
    <>
      <TextField
        label={text.words}
        hint={text.wordsHint}
        name="panel_words"
        value={filter.search}
        onValue={(search) => onFilter({ ...filter, search })}
      />
      {first !== undefined && (
        <div className="field">
          <span className="label">{text.conditions}</span>
          <p className="hint">{text.conditionsHint}</p>
          <Rows
            noun={text.condition}
            addLabel={text.addCondition}
            rows={filter.conditions}
            blank={{ by: first, group: "" }}
            onRows={(conditions) => onFilter({ ...filter, conditions })}
          >
            {({ by, group }, onRow, label) => (
              <div className="panel-condition">
                <Select
                  name="by"
                  aria-label={`${label}: ${t.people.attributes.noun}`}
                  value={by}
                  onValue={(by) => onRow({ by, group: "" })}
                >
                  {[...groups.keys()].map((name) => (
                    <option key={name} value={name}>
                      {attributeLabel(name, t)}
                    </option>
                  ))}
                </Select>
                <span aria-hidden>=</span>
                <Select
                  name="group"
                  aria-label={`${label}: ${t.people.attributes.value}`}
                  value={group}
                  onValue={(group) => onRow({ by, group })}
                >
                  <option value="">{text.anyGroup}</option>
                  {groups.get(by)?.map((name) => (
                    <option key={name} value={name}>
                      {name}
                    </option>
                  ))}
                </Select>
              </div>
            )}
          </Rows>
        </div>
      )}
      <div className="card panel-matches" role="status">
        <strong>{text.matching(matching.length, people.length)}</strong>
        <span className="hint truncate">{names.length > 0 ? names.join(" · ") : text.widen}</span>
      </div>
    </>
  );
}
