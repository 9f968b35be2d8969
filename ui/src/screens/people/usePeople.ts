import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { peopleQuery, query, queryClient, refresh } from "../../api/queries";
import { useEditing } from "./store";

const LOOK_EVERY_MS = 1500;

/** The lab's people, which follow what other programs do to their files. */
export function usePeople() {
  const list = useQuery(peopleQuery);
  const stamp = useQuery({
    ...query("people_stamp", {}),
    refetchInterval: LOOK_EVERY_MS,
    refetchIntervalInBackground: true,
  }).data;
  useEffect(() => refresh("list_people", "list_versions"), [stamp]);
  // The query tells of a save a moment after the edits do, so the people are read when either changes.
  const { open, edits } = useEditing();
  return { list, found: queryClient.getQueryData(peopleQuery.queryKey) ?? list.data, open, edits };
}
