// How the UI reaches the lab: through Tauri in Kith's window, and over HTTP in a browser.

import { browserTransport } from "./browser/transport";
import type { Args, Command, FileKind, Result } from "./contract";
import { LabError } from "./errors";
import type { Event } from "./generated";
import { isWindow, windowTransport } from "./window";

export type { Args, Command, Result };

/** The lab is then on a server, whose files cannot be named. */
export const IN_BROWSER = !isWindow();

const transport = IN_BROWSER ? browserTransport : windowTransport;
const reconnectListeners: (() => void)[] = [];

export function call<C extends Command>(command: C, args: Args<C>): Promise<Result<C>> {
  return withLabError(transport.call(command, args) as Promise<Result<C>>);
}

/** Resolves once every later event is sure to reach `onEvents`, unless `onReconnect` tells of a gap. */
export function subscribe(onEvents: (events: Event[]) => void): Promise<void> {
  return withLabError(transport.subscribe(onEvents, () => reconnectListeners.forEach((listener) => listener())));
}

/** Tells that events may have been missed, before any later one arrives. */
export function onReconnect(listener: () => void): void {
  reconnectListeners.push(listener);
}

/** Tells when files are dragged over the page, and which are dropped on it. A browser has to upload them first. */
export function watchDrops(
  onHover: (hovers: boolean) => void,
  onDrop: (paths: Promise<string[]>) => void,
): Promise<void> {
  return transport.watchDrops(onHover, (paths) => onDrop(withLabError(paths)));
}

export function pickFile(kind?: FileKind): Promise<string | null> {
  return withLabError(transport.pickFile(kind));
}

export function pickFolder(): Promise<string | null> {
  return withLabError(transport.pickFolder());
}

export function pickDestination(name: string, kind: FileKind): Promise<string | null> {
  return withLabError(transport.pickDestination(name, kind));
}

export function withLabError<T>(promise: Promise<T>): Promise<T> {
  return promise.catch((reason: unknown) => {
    throw LabError.from(reason);
  });
}
