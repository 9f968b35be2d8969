import { MutationCache, QueryClient, queryOptions, useMutation } from "@tanstack/react-query";
import { notify } from "../state/toasts";
import { isStopped } from "./errors";
import { call, type Args, type Command, type Result } from "./transport";

// A lab on this machine answers without a network, so nothing waits for the browser to be online.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: false },
    mutations: { networkMode: "always" },
  },
  mutationCache: new MutationCache({
    onError: (error, _variables, _context, mutation) => {
      if (!mutation.meta?.showsError && !isStopped(error)) notify("error", error.message);
    },
  }),
});

/** The query for a command that only reads. */
export function query<C extends Command>(command: C, args: Args<C>) {
  return queryOptions<Result<C>>({ queryKey: [command, args], queryFn: () => call(command, args) });
}

export const peopleQuery = query("list_people", {});
export const modelsQuery = query("list_models", {});
export const searchQuery = query("search_provider", {});
export const collectionsQuery = query("list_collections", {});
export const datasetsQuery = query("list_datasets", {});
export const adaptersQuery = query("list_adapters", {});
export const runsQuery = query("list_runs", {});
export const removedRunsQuery = query("find_runs", { search: "", removed: true });

export function refresh(...commands: Command[]): void {
  for (const command of commands) void queryClient.invalidateQueries({ queryKey: [command] });
}

const THROTTLE_MS = 1_000;
const due = new Set<Command>();

/** For what may change many times a second. A slow answer is waited for, rather than overtaken by the next request. */
export function refreshSoon(...commands: Command[]): void {
  for (const command of commands.filter((command) => !due.has(command))) {
    due.add(command);
    setTimeout(() => {
      due.delete(command);
      if (queryClient.isFetching({ queryKey: [command] }) > 0) refreshSoon(command);
      else refresh(command);
    }, THROTTLE_MS);
  }
}

interface CommandOptions<C extends Command> {
  onSuccess?: (result: Result<C>, args: Args<C>) => void;
  onError?: (error: Error, args: Args<C>) => void;
  /** The caller shows a failure in place. Otherwise it becomes a toast. */
  showsError?: boolean;
}

/** A command that changes something. */
export function useCommand<C extends Command>(command: C, { showsError, ...handlers }: CommandOptions<C> = {}) {
  return useMutation<Result<C>, Error, Args<C>>({
    mutationFn: (args) => call(command, args),
    meta: { showsError },
    // Arguments may hold an endpoint's key, so they are not kept.
    gcTime: 0,
    ...handlers,
  });
}
