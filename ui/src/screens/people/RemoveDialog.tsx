import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { PersonId } from "../../api/generated";
import { queryClient, refresh } from "../../api/queries";
import { call } from "../../api/transport";
import { Confirm } from "../../components/Dialog";
import { Checkbox } from "../../components/Field";
import { useText } from "../../i18n";
import { forgetTurns } from "../../live/store";
import { notify } from "../../state/toasts";
import { discardEdit, openCard } from "./store";

export function RemoveDialog({ people, who, onClose }: { people: PersonId[]; who: string; onClose: () => void }) {
  const t = useText();
  const [erases, setErases] = useState(false);
  const remove = useMutation({
    mutationFn: () => (erases ? call("erase_people", { people }) : call("remove_people", { people })),
    onSuccess: (erased) => {
      people.forEach(discardEdit);
      openCard(null);
      refresh("list_people");
      if (!erased) return;
      forgetTurns();
      queryClient.removeQueries({ type: "inactive" });
      refresh("list_runs");
      notify("done", t.upkeep.erased(erased.turns, erased.memories));
    },
  });
  return (
    <Confirm
      title={t.people.removeTitle(who)}
      text={erases ? t.upkeep.eraseText : t.people.removeText}
      action={erases ? t.upkeep.eraseAction : t.remove}
      onConfirm={() => remove.mutate()}
      onClose={onClose}
    >
      <Checkbox name="erase" label={t.upkeep.erase} checked={erases} onChecked={setErases} />
    </Confirm>
  );
}
