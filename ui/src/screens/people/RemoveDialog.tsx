import type { PersonId } from "../../api/generated";
import { refresh, useCommand } from "../../api/queries";
import { Confirm } from "../../components/Dialog";
import { useText } from "../../i18n";
import { discardEdit, openCard } from "./store";

export function RemoveDialog({ people, who, onClose }: { people: PersonId[]; who: string; onClose: () => void }) {
  const t = useText();
  const remove = useCommand("remove_people", {
    onSuccess: () => {
      people.forEach(discardEdit);
      openCard(null);
      refresh("list_people");
    },
  });
  return (
    <Confirm
      title={t.people.removeTitle(who)}
      text={t.people.removeText}
      action={t.remove}
      onConfirm={() => remove.mutate({ people })}
      onClose={onClose}
    />
  );
}
