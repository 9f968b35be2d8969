// What the UI needs of its way to the lab, whether it runs in Kith's window or in a browser.

import type { Commands, Event } from "./generated";

export type Command = keyof Commands;
export type Args<C extends Command> = Commands[C]["args"];
export type Result<C extends Command> = Commands[C]["result"];

export interface FileKind {
  name: string;
  extensions: string[];
}

/** A path is whatever the lab takes for one: a place on this computer, or the handle of an upload. */
export interface Transport {
  /** In a browser, a command that writes a file downloads it, and gives null for its result. */
  call: (command: Command, args: object) => Promise<unknown>;
  /** Resolves once every later event is sure to reach `onEvents`, or else to be followed by `onReconnect`. */
  subscribe: (onEvents: (events: Event[]) => void, onReconnect: () => void) => Promise<void>;
  /** Tells when files are dragged over the page, and which are dropped on it. */
  watchDrops: (onHover: (hovers: boolean) => void, onDrop: (paths: Promise<string[]>) => void) => Promise<void>;
  pickFile: (kind?: FileKind) => Promise<string | null>;
  pickFolder: () => Promise<string | null>;
  pickDestination: (name: string, kind: FileKind) => Promise<string | null>;
}
