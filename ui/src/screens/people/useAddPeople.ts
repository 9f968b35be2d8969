import { useMutation } from "@tanstack/react-query";
import type { People } from "../../api/generated";
import { peopleQuery, queryClient } from "../../api/queries";
import { call, pickFile } from "../../api/transport";
import { useText } from "../../i18n";
import { notify } from "../../state/toasts";

export function useAddPeople() {
  const t = useText();
  const add = useMutation({
    mutationFn: async (source: () => Promise<People | null>) => {
      const before = queryClient.getQueryData(peopleQuery.queryKey)?.people.length ?? 0;
      const after = await source();
      if (!after) return;
      await queryClient.cancelQueries(peopleQuery);
      queryClient.setQueryData(peopleQuery.queryKey, after);
      notify("done", t.people.added(after.people.length - before));
    },
  });
  const fromFile = async () => {
    const path = await pickFile({ name: t.people.profileFiles, extensions: ["json", "json5", "jsonl"] });
    return path === null ? null : call("import_people", { path });
  };
  return {
    addExamples: () => add.mutate(() => call("add_example_people", {})),
    importFile: () => add.mutate(fromFile),
    busy: add.isPending,
  };
}
