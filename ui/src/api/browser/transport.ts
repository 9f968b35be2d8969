// The owner's way to a lab behind `kith serve`.

import type { Transport } from "../contract";
import { carriesFiles, chooseFile, chooseFolder, dropped } from "./choosing";
import { download } from "./download";
import { subscribe } from "./events";
import { post } from "./http";
import { authorized } from "./session";
import { upload, type Chosen } from "./uploads";

export const browserTransport: Transport = {
  async call(command, args) {
    const answer = await authorized((token) => post(command, args, token));
    if ("result" in answer) return answer.result;
    download(answer.file, answer.name);
    return null;
  },

  subscribe,

  watchDrops(onHover, onDrop) {
    // The browser tells of entering the next element before it tells of leaving the last.
    let entered: EventTarget | null = null;
    window.addEventListener("dragenter", ({ dataTransfer, target }) => {
      entered = target;
      // A field that takes files must stay in sight.
      if (carriesFiles(dataTransfer)) onHover(!document.querySelector("[data-takes-drops]"));
    });
    window.addEventListener("dragleave", ({ target }) => target === entered && onHover(false));
    window.addEventListener("dragover", (event) => carriesFiles(event.dataTransfer) && event.preventDefault());
    window.addEventListener("drop", (event) => {
      onHover(false);
      if (event.defaultPrevented || !carriesFiles(event.dataTransfer)) return;
      event.preventDefault();
      onDrop(dropped(event.dataTransfer).then((all) => Promise.all(all.map(upload))));
    });
    return Promise.resolve();
  },

  pickFile: (kind) => chooseFile(kind).then(uploadAny),
  pickFolder: () => chooseFolder().then(uploadAny),
  pickDestination: (name) => Promise.resolve(name),
};

async function uploadAny(chosen: Chosen | null): Promise<string | null> {
  return chosen && upload(chosen);
}
