import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Person } from "../../../api/generated";
import { peopleQuery } from "../../../api/queries";
import { useSortedByName } from "../../../lib/byName";
import { useForm } from "./store";

/** The people who are picked, by name. It stays the same array while the other fields are edited. */
export function usePicked(): Person[] {
  const ids = useForm(({ people }) => people);
  const people = useSortedByName(useQuery(peopleQuery).data?.people);
  return useMemo(() => {
    const picked = new Set(ids);
    return people.filter(({ id }) => picked.has(id));
  }, [ids, people]);
}
