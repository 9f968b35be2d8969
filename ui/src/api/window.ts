// The only module that knows Tauri.

import { Channel, invoke, isTauri } from "@tauri-apps/api/core";
import { listen, TauriEvent } from "@tauri-apps/api/event";
import { open, save } from "@tauri-apps/plugin-dialog";
import type { Transport } from "./contract";
import type { Event } from "./generated";

export const isWindow = isTauri;

export const windowTransport: Transport = {
  call: (command, args) => invoke("call", { command, args }),

  async subscribe(onEvents) {
    const channel = new Channel<Event[]>();
    channel.onmessage = onEvents;
    await invoke("subscribe", { channel });
  },

  async watchDrops(onHover, onDrop) {
    await listen<{ paths: string[] }>(TauriEvent.DRAG_ENTER, ({ payload }) => onHover(payload.paths.length > 0));
    await listen(TauriEvent.DRAG_LEAVE, () => onHover(false));
    await listen<{ paths: string[] }>(TauriEvent.DRAG_DROP, ({ payload }) => {
      onHover(false);
      onDrop(Promise.resolve(payload.paths));
    });
  },

  pickFile: (kind) => open({ filters: kind && [kind] }),
  pickFolder: () => open({ directory: true }),
  pickDestination: (defaultPath, kind) => save({ defaultPath, filters: [kind] }),
};
