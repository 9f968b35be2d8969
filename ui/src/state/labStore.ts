import { create } from "zustand";
import { call } from "../api/transport";
import { notify } from "./toasts";

const restorers: (() => Promise<void>)[] = [];

/**
 * A store that outlasts a restart. It is kept in the lab, because the webview writes its own storage late, and
 * would bring back a stale state after a crash.
 */
export function labStore<State extends object>(name: string, initial: State) {
  const store = create<State>(() => initial);
  let [isWriting, isBehind] = [false, false];

  /** One write at a time, each of the latest state. */
  async function write() {
    isBehind = true;
    if (isWriting) return;
    isWriting = true;
    while (isBehind) {
      isBehind = false;
      const kept = JSON.stringify(store.getState());
      await call("keep_window_state", { name, kept }).catch((error: unknown) =>
        notify("error", (error as Error).message),
      );
    }
    isWriting = false;
  }

  restorers.push(async () => {
    const kept = await call("window_state", { name });
    if (kept !== null) store.setState(JSON.parse(kept) as State);
    store.subscribe(() => void write());
  });
  return store;
}

export async function restoreLabStores(): Promise<void> {
  await Promise.all(restorers.map((restore) => restore()));
}
