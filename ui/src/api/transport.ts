// The only module that knows how the window reaches the lab.

import { Channel, invoke } from "@tauri-apps/api/core";
import { listen, TauriEvent } from "@tauri-apps/api/event";
import { open, save } from "@tauri-apps/plugin-dialog";
import { LabError } from "./errors";
import type { Commands, Event } from "./generated";

export type Command = keyof Commands;
export type Args<C extends Command> = Commands[C]["args"];
export type Result<C extends Command> = Commands[C]["result"];

interface FileKind {
  name: string;
  extensions: string[];
}

export function call<C extends Command>(command: C, args: Args<C>): Promise<Result<C>> {
  return withLabError(invoke<Result<C>>(command, args));
}

/** Resolves once every later event is sure to reach `onEvents`. */
export async function subscribe(onEvents: (events: Event[]) => void): Promise<void> {
  const channel = new Channel<Event[]>();
  channel.onmessage = onEvents;
  await withLabError(invoke("subscribe", { channel }));
}

/** Tells when files are dragged over the window, and which are dropped on it. */
export async function watchDrops(onHover: (hovers: boolean) => void, onDrop: (paths: string[]) => void): Promise<void> {
  await listen<{ paths: string[] }>(TauriEvent.DRAG_ENTER, ({ payload }) => onHover(payload.paths.length > 0));
  await listen(TauriEvent.DRAG_LEAVE, () => onHover(false));
  await listen<{ paths: string[] }>(TauriEvent.DRAG_DROP, ({ payload }) => {
    onHover(false);
    onDrop(payload.paths);
  });
}

export function pickFile(kind?: FileKind): Promise<string | null> {
  return withLabError(open({ filters: kind && [kind] }));
}

export function pickFolder(): Promise<string | null> {
  return withLabError(open({ directory: true }));
}

export function pickDestination(defaultPath: string, kind: FileKind): Promise<string | null> {
  return withLabError(save({ defaultPath, filters: [kind] }));
}

function withLabError<T>(promise: Promise<T>): Promise<T> {
  return promise.catch((reason: unknown) => {
    throw LabError.from(reason);
  });
}
