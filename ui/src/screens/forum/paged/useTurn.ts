import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import type { RunId, Turn, TurnId } from "../../../api/generated";
import { call } from "../../../api/transport";
import { turnBefore } from "../turnNumbers";

/** One turn of a paged run. With `keepsLast`, the turn before stays until this one has come. */
export function useTurn(run: RunId, id: TurnId | null, { keepsLast = false } = {}) {
  const fetched = useQuery({
    queryKey: ["turn", run, id],
    queryFn: id === null ? skipToken : () => fetchTurn(run, id),
    placeholderData: keepsLast ? keepPreviousData : undefined,
    gcTime: 0,
  });
  return { turn: (id !== null && fetched.data) || undefined, fetched };
}

async function fetchTurn(run: RunId, id: TurnId): Promise<Turn | null> {
  const query = { after: turnBefore(id), limit: 1, post: null, person: null, written: false, search: "" };
  return (await call("turn_page", { run, query })).turns.find((turn) => turn.id === id) ?? null;
}
