// The user's files, from the browser's chooser or from a drop. A folder's hidden files, such as .git, stay at home.

import type { FileKind } from "../contract";
import type { Chosen } from "./uploads";

export async function chooseFile(kind?: FileKind): Promise<Chosen | null> {
  const [file] = await choose({ accept: kind?.extensions.map((extension) => `.${extension}`).join() ?? "" });
  return file ? alone(file) : null;
}

export async function chooseFolder(): Promise<Chosen | null> {
  const files = (await choose({ webkitdirectory: true })).map((file) => ({ path: file.webkitRelativePath, file }));
  const name = files[0]?.path.split("/")[0];
  return name ? { name, files: files.filter(({ path }) => !path.includes("/.")) } : null;
}

export function carriesFiles(transfer: DataTransfer | null): transfer is DataTransfer {
  return transfer?.types.includes("Files") ?? false;
}

/** Call it while the drop is being handled. The browser takes the items away after that. */
export function dropped(transfer: DataTransfer): Promise<Chosen[]> {
  const items = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
  return Promise.all(
    items.map(async (item) => (item instanceof File ? alone(item) : { name: item.name, files: await filesOf(item) })),
  );
}

function alone(file: File): Chosen {
  return { name: file.name, files: [{ path: file.name, file }] };
}

function choose(settings: { accept: string } | { webkitdirectory: true }): Promise<File[]> {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", hidden: true }, settings);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      input.remove();
      resolve([...(input.files ?? [])]);
    };
    document.body.append(input);
    input.click();
  });
}

async function filesOf(entry: FileSystemEntry, path = entry.name): Promise<Chosen["files"]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path, file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // Each read gives the next hundred or so.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (more.length === 0) break;
    children.push(...more.filter(({ name }) => !name.startsWith(".")));
  }
  return (await Promise.all(children.map((child) => filesOf(child, `${path}/${child.name}`)))).flat();
}
