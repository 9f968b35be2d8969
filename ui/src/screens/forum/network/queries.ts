import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Post, PostId, RunId, RunSummary, RunView } from "../../../api/generated";
import { query } from "../../../api/queries";
import { call } from "../../../api/transport";
import { polling } from "../../../live/paged";
import { useTurn } from "../paged/useTurn";
import { turnThatStarted } from "../turnNumbers";

const SPREAD_MS = 1000;
const POSTS_MS = 2000;
const POSTS_IN_A_PAGE = 100;

export function useMap(run: RunId) {
  return useQuery({ ...query("network_map", { run }), staleTime: Infinity, structuralSharing: false });
}

/** A null round is the latest. */
export function useSpread(summary: RunSummary, post: PostId, round: number | null) {
  const { version, refetchInterval } = polling([summary], SPREAD_MS);
  return useQuery({
    queryKey: ["network_spread", summary.id, post, round, version],
    queryFn: () => call("network_spread", { run: summary.id, post, round }),
    placeholderData: keepPreviousData,
    refetchInterval: round === null && refetchInterval,
    gcTime: 0,
  });
}

/** The user's posts, and then the most read. */
export function usePosts(summary: RunSummary) {
  const { version, refetchInterval } = polling([summary], POSTS_MS);
  const fetched = useInfiniteQuery({
    queryKey: ["network_posts", summary.id, version],
    queryFn: ({ pageParam: skip }) => call("network_posts", { run: summary.id, skip, limit: POSTS_IN_A_PAGE }),
    initialPageParam: 0,
    getNextPageParam: ({ total }, _, skip) => (skip + POSTS_IN_A_PAGE < total ? skip + POSTS_IN_A_PAGE : null),
    placeholderData: keepPreviousData,
    refetchInterval,
    gcTime: 0,
  });
  const { data, hasNextPage, isFetching, isError, fetchNextPage } = fetched;
  // A post that moved down between two pages is in both.
  const posts = useMemo(
    () => data && [...new Map(data.pages.flatMap(({ posts }) => posts).map((row) => [row.post.id, row])).values()],
    [data],
  );
  const loadMore =
    hasNextPage && !isFetching && !isError ? () => void fetchNextPage({ cancelRefetch: false }) : undefined;
  return { posts, total: data?.pages[0]?.total ?? 0, fetched, loadMore };
}

/** One of the user's posts, or one that a person started. */
export function usePost(
  { summary, plan }: RunView,
  id: PostId,
): Pick<Post, "id" | "text" | "author" | "by"> | undefined {
  const { turn } = useTurn(summary.id, turnThatStarted(id));
  if (turn) return { id, text: turn.reply ?? "", author: turn.author, by: turn.person };
  return plan.posts.find((post) => post.id === id);
}
