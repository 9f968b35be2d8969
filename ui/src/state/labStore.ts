import { create } from "zustand";
import { persist } from "zustand/middleware";

const restorers: ((folder: string) => Promise<void>)[] = [];

/** A store that outlasts a restart, kept apart for each lab. */
export function labStore<State extends object>(name: string, initial: State) {
  const store = create<State>()(persist(() => initial, { name: `kith.${name}`, skipHydration: true }));
  restorers.push(async (folder) => {
    store.persist.setOptions({ name: `kith.${name}:${folder}` });
    await store.persist.rehydrate();
  });
  return store;
}

export async function restoreLabStores(folder: string): Promise<void> {
  await Promise.all(restorers.map((restore) => restore(folder)));
}
