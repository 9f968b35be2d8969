import { useState } from "react";
import type { Panel, Person } from "../../../api/generated";
import { Checkbox, TextField } from "../../../components/Field";
import { FormDialog } from "../../../components/FormDialog";
import { Segmented } from "../../../components/Segmented";
import { useText } from "../../../i18n";
import { PeoplePicker } from "../../forum/composer/PeoplePicker";
import { matchesSearch } from "../search";
import { FilterFields, type Filter } from "./FilterFields";
import { meets } from "./groups";
import { useSavePanel } from "./useSavePanel";

interface Props {
  people: Person[];
  /** The panel to change. Without it, a new one is made. */
  panel?: Panel;
  search?: string;
  onClose: () => void;
}

export function PanelDialog({ people, panel, search = "", onClose }: Props) {
  const t = useText();
  const text = t.people.panels;
  const [name, setName] = useState(panel?.name ?? "");
  const [way, setWay] = useState<"filter" | "hand">(panel ? "hand" : "filter");
  const [filter, setFilter] = useState<Filter>({ search, conditions: [] });
  const [picked, setPicked] = useState(panel?.people ?? []);
  const [keepsTargets, setKeepsTargets] = useState(true);
  const save = useSavePanel(onClose);

  const matching = people.filter(
    ({ profile }) => matchesSearch(profile, filter.search) && meets(profile, filter.conditions),
  );
  const members = way === "hand" ? picked : matching.map(({ id }) => id);
  function chooseWay(next: typeof way) {
    // What a filter found can be refined by hand.
    const isFiltered = matching.length < people.length;
    if (next === "hand" && isFiltered && picked.length === 0) setPicked(members);
    setWay(next);
  }
  const submit = () =>
    save.mutate({
      name,
      membership: {
        people: [...members, ...(panel?.missing ?? [])],
        targets: panel && keepsTargets ? panel.targets : [],
      },
      replaces: panel?.name ?? null,
    });

  return (
    <FormDialog
      wide
      title={panel ? text.editTitle : text.create}
      action={panel ? t.save : text.make}
      status={save}
      isReady={name.trim() !== "" && members.length > 0}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className="panel-heading">
        <TextField label={text.name} name="panel_name" data-autofocus value={name} onValue={setName} />
        <Segmented
          label={text.way}
          value={way}
          onValue={chooseWay}
          options={[
            ["filter", text.byFilter],
            ["hand", text.byHand],
          ]}
        />
      </div>
      {way === "hand" ? (
        <PeoplePicker people={people} picked={picked} missing={false} onPicked={setPicked} />
      ) : (
        <FilterFields people={people} matching={matching} filter={filter} onFilter={setFilter} />
      )}
      {panel && panel.targets.length > 0 && (
        <Checkbox name="keep_targets" label={text.keepTargets} checked={keepsTargets} onChecked={setKeepsTargets} />
      )}
    </FormDialog>
  );
}
