import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { AdapterView, PersonId } from "../../api/generated";
import { peopleQuery, refresh } from "../../api/queries";
import { call } from "../../api/transport";
import { FormDialog } from "../../components/FormDialog";
import { useText } from "../../i18n";
import { PeoplePicker } from "../forum/composer/PeoplePicker";

/** While nobody has the adapter, it proposes those whom it was trained on. */
export function Assign({ adapter, onClose }: { adapter: AdapterView; onClose: () => void }) {
  const t = useText();
  const people = useQuery(peopleQuery).data?.people ?? [];
  const [chosen, setChosen] = useState<PersonId[] | null>(null);
  const proposed = adapter.people.length > 0 ? adapter.people : adapter.trained_on;
  const picked = chosen ?? proposed.filter((person) => people.some(({ id }) => id === person));
  const assign = useMutation({
    mutationFn: async () => {
      await call("assign_adapter", { adapter: null, people: adapter.people.filter((id) => !picked.includes(id)) });
      await call("assign_adapter", { adapter: adapter.name, people: picked });
    },
    meta: { showsError: true },
    onSuccess: onClose,
    onSettled: () => refresh("list_people", "list_adapters", "open_adapter", "preflight"),
  });
  return (
    <FormDialog
      wide
      title={t.train.assign}
      description={t.train.assignText(adapter.base ?? "")}
      action={t.save}
      status={assign}
      isReady
      onSubmit={() => assign.mutate()}
      onClose={onClose}
    >
      <PeoplePicker people={people} picked={picked} missing={false} onPicked={setChosen} />
    </FormDialog>
  );
}
