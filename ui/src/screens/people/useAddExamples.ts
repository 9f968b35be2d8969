import { peopleQuery, queryClient, refresh, useCommand } from "../../api/queries";
import { useText } from "../../i18n";
import { notify } from "../../state/toasts";

export function useAddExamples() {
  const t = useText();
  const add = useCommand("add_example_people", {
    onSuccess: ({ people }) => {
      notify(
        "done",
        t.people.added(people.length - (queryClient.getQueryData(peopleQuery.queryKey)?.people.length ?? 0)),
      );
      refresh("list_people");
    },
  });
  return { addExamples: () => add.mutate({}), busy: add.isPending };
}
