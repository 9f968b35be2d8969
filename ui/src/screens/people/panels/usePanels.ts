import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { peopleQuery, query, refresh } from "../../../api/queries";

export const panelsQuery = query("list_panels", {});

/** The lab's panels. Their make-up and weights come from their people, so they are read again when those change. */
export function usePanels() {
  const people = useQuery(peopleQuery).data;
  const seen = useRef(people);
  useEffect(() => {
    if (seen.current && seen.current !== people) refresh("list_panels");
    seen.current = people;
  }, [people]);
  return useQuery(panelsQuery);
}
