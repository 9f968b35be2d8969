import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { RunSummary, TurnQuery } from "../../../api/generated";
import { call } from "../../../api/transport";
import { withPage, type Pages } from "./pages";

const PAGE = 100;

export type TurnFilter = Omit<TurnQuery, "limit">;

/** A turn never changes, so each fetch adds the next page to those in the cache instead of reading them again. */
export function usePages({ id: run, turns_done: played }: RunSummary, filter: TurnFilter) {
  const fetched = useQuery({
    queryKey: ["turn_page", run, filter],
    queryFn: async ({ client, queryKey }) => {
      const pages = client.getQueryData<Pages>(queryKey);
      const after = pages?.turns.at(-1)?.id ?? filter.after;
      return withPage(pages, await call("turn_page", { run, query: { ...filter, after, limit: PAGE } }), played);
    },
    placeholderData: keepPreviousData,
    structuralSharing: false,
    staleTime: Infinity,
    gcTime: 0,
  });
  const { data: pages, isFetching, isError, refetch } = fetched;
  const isBehind = pages !== undefined && (pages.more || pages.asOf < played);
  const loadMore = isBehind && !isFetching && !isError ? () => void refetch({ cancelRefetch: false }) : undefined;
  return { pages, fetched, loadMore };
}
