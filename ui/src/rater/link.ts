// All that a rater's link can do. Its token stays in the address, so that a bookmark resumes, and is kept nowhere else.

import { createStore } from "zustand";
import { isUnauthorized, post } from "../api/browser/http";
import type { Deck } from "../api/generated";
import { createSaver, type Saver } from "../rating/saver";

const PATIENCE_MS = 30_000;
const RETRY_MS = 5_000;

export type Link = ReturnType<typeof openLink>;

interface State {
  /** The deck has the marks that an earlier visit left unsent. */
  sitting: { deck: Deck; saver: Saver } | null;
  /** Why there is no deck yet. */
  error: Error | null;
}

export function openLink(token: string) {
  const state = createStore<State>(() => ({ sitting: null, error: null }));
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isLoading = false;

  async function call(command: "rater_deck" | "rater_rate", args: object): Promise<unknown> {
    const answer = await post(command, args, token, AbortSignal.timeout(PATIENCE_MS));
    return "result" in answer ? answer.result : null;
  }

  async function load(): Promise<void> {
    clearTimeout(timer);
    isLoading = true;
    try {
      const dealt = (await call("rater_deck", {})) as Deck;
      // Not under the token, so that a rater's next link sends what this one could not.
      const saver = createSaver(`kith.unsent.${JSON.stringify([dealt.study, dealt.rater])}`, dealt, {
        send: (marks, scripted) => call("rater_rate", { marks, scripted }),
        isFinal: isUnauthorized,
      });
      state.setState({ sitting: { deck: saver.withUnsaved(dealt), saver }, error: null });
    } catch (error) {
      state.setState({ error: error as Error });
      if (!isUnauthorized(error)) timer = setTimeout(retry, RETRY_MS);
    }
    isLoading = false;
  }

  /** Does at once what is waiting for its next attempt. */
  function retry(): void {
    const { sitting, error } = state.getState();
    if (isLoading || isUnauthorized(sitting ? sitting.saver.status.getState().error : error)) return;
    void (sitting ? sitting.saver.flush() : load());
  }

  retry();
  return { state, retry };
}
