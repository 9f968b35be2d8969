import { create } from "zustand";
import { isStopped } from "../../api/errors";
import { watchDrops } from "../../api/transport";
import { notify } from "../../state/toasts";

interface Imports {
  /** The paths that wait for the dialog, the open one first. An empty one is still to be chosen. */
  queue: { path: string; serial: number }[];
  /** Files are being dragged over the window. */
  hovers: boolean;
}

export const useImports = create<Imports>(() => ({ queue: [], hovers: false }));

let serial = 0;

export function beginImport(paths: string[]): void {
  useImports.setState({ queue: paths.map((path) => ({ path, serial: serial++ })) });
}

export function nextImport(): void {
  useImports.setState(({ queue }) => ({ queue: queue.slice(1) }));
}

export function acceptDrops(): Promise<void> {
  return watchDrops(
    (hovers) => useImports.setState({ hovers }),
    (dropped) =>
      void dropped.then(
        (paths) => paths.length > 0 && beginImport(paths),
        (error: unknown) => isStopped(error as Error) || notify("error", (error as Error).message),
      ),
  );
}
