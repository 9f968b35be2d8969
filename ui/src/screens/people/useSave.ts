import { useMutation } from "@tanstack/react-query";
import { isConflict } from "../../api/errors";
import type { Profile } from "../../api/generated";
import { peopleQuery, queryClient, refresh } from "../../api/queries";
import { call } from "../../api/transport";
import { afterSave, type Edit } from "./edits";
import { tidy } from "./profile";
import { useEditing } from "./store";

interface Save {
  edit: Edit;
  profile: Profile;
  /** The revision to replace; null makes a new person. */
  revision: string | null;
}

export function useSave() {
  return useMutation({
    meta: { showsError: true },
    mutationFn: ({ profile, revision }: Save) => call("save_person", { profile: tidy(profile), revision }),
    onSuccess: (saved, { edit, revision }) => {
      const replaced = revision === null ? saved.id : edit.key;
      queryClient.setQueryData(peopleQuery.queryKey, (list) => {
        if (!list) return list;
        const index = list.people.findIndex(({ id }) => id === replaced);
        return { ...list, people: index < 0 ? [saved, ...list.people] : list.people.with(index, saved) };
      });
      useEditing.setState(({ open, edits }) => ({
        open: open === edit.key ? saved.id : open,
        edits: afterSave(edits, edit, saved),
      }));
      refresh("list_people");
    },
    onError: (error) => {
      if (isConflict(error)) refresh("list_people");
    },
  });
}
