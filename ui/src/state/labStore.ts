import { create } from "zustand";
import { isUnreachable } from "../api/errors";
import { call } from "../api/transport";
import { notify } from "./toasts";

const RETRY_MS = 3_000;

const restorers: (() => Promise<void>)[] = [];
const writes = new Set<Promise<void>>();
let isFrozen = false;

/**
 * A store that outlasts a restart. It is kept in the lab, because the webview writes its own storage late, and
 * would bring back a stale state after a crash. `upgrade` is given what was kept, perhaps by an earlier release.
 */
export function labStore<State extends object>(name: string, initial: State, upgrade = (kept: Partial<State>) => kept) {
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
      try {
        await call("keep_window_state", { name, kept });
      } catch (error) {
        if (!isUnreachable(error)) notify("error", (error as Error).message);
        else if (!isFrozen) {
          isBehind = true;
          await new Promise((done) => setTimeout(done, RETRY_MS));
        }
      }
    }
    isWriting = false;
  }

  restorers.push(async () => {
    const kept = await call("window_state", { name });
    if (kept !== null) store.setState(upgrade(JSON.parse(kept) as Partial<State>));
    store.subscribe(() => {
      if (isFrozen) return;
      const written = write().finally(() => writes.delete(written));
      writes.add(written);
    });
  });
  return store;
}

export async function restoreLabStores(): Promise<void> {
  await Promise.all(restorers.map((restore) => restore()));
}

/** Waits for the writes under way. Nothing more is written until the page is loaded anew. */
export async function freezeLabStores(): Promise<void> {
  isFrozen = true;
  await Promise.all(writes);
}
