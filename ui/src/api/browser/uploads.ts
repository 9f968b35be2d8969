// Sends the user's files to the server, which gives a handle that stands wherever a path to read would.

import { create } from "zustand";
import { failureOf, Unreachable } from "./http";
import { authorized } from "./session";

const AT_ONCE = 3;
const MOST_BYTES = 4 * 2 ** 30;

/** A file, or a folder with the files below it. Their paths start with the folder's name. */
export interface Chosen {
  name: string;
  files: { path: string; file: Blob }[];
}

export interface Upload {
  key: number;
  name: string;
  done: number;
  total: number;
  cancel: () => void;
}

export class NotUploaded extends Error {
  constructor(
    readonly reason: "empty" | "tooLarge" | "cancelled",
    readonly file: string,
  ) {
    super(`${file}: ${reason}`);
  }
}

/** Those under way. */
export const useUploads = create<{ uploads: Upload[] }>(() => ({ uploads: [] }));

const contents = new Map<string, string[]>();
let serial = 0;

/** The handles of the files in something that this page has uploaded. */
export function filesIn(handle: string): string[] {
  return contents.get(handle) ?? [];
}

export async function upload({ name, files }: Chosen): Promise<string> {
  const [first, ...waiting] = files;
  const tooLarge = files.find(({ file }) => file.size > MOST_BYTES);
  if (!first) throw new NotUploaded("empty", name);
  if (tooLarge) throw new NotUploaded("tooLarge", tooLarge.path);

  const [key, stop] = [serial++, new AbortController()];
  const change = (next: (uploads: Upload[]) => Upload[]) =>
    useUploads.setState(({ uploads }) => ({ uploads: next(uploads) }));
  const total = files.reduce((sum, { file }) => sum + file.size, 0);
  const cancel = () => stop.abort(new NotUploaded("cancelled", name));
  change((uploads) => [...uploads, { key, name, done: 0, total, cancel }]);

  const handles: string[] = [];
  async function sendOne({ path, file }: Chosen["files"][number], into?: string): Promise<string> {
    let counted = 0;
    function count(bytes: number) {
      const gain = bytes - counted;
      counted = bytes;
      change((uploads) => uploads.map((each) => (each.key === key ? { ...each, done: each.done + gain } : each)));
    }
    const address = `api/uploads?name=${encodeURIComponent(path)}${into ? `&into=${into}` : ""}`;
    const answer = await authorized((token) => send(address, file, token, stop.signal, count));
    const stored = JSON.parse(answer) as { id: string; file: string };
    handles.push(stored.file);
    return stored.id;
  }
  try {
    const id = await sendOne(first);
    const sendWaiting = async () => {
      for (let next = waiting.pop(); next; next = waiting.pop()) await sendOne(next, id);
    };
    await Promise.all(Array.from({ length: AT_ONCE }, sendWaiting));
    const handle = `upload:${id}/${name}`;
    contents.set(handle, handles.sort());
    return handle;
  } finally {
    cancel();
    change((uploads) => uploads.filter((each) => each.key !== key));
  }
}

/** `fetch` tells nothing of an upload's progress. */
function send(address: string, file: Blob, token: string, signal: AbortSignal, onSent: (bytes: number) => void) {
  return new Promise<string>((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    signal.addEventListener("abort", abort);
    request.open("POST", address);
    request.setRequestHeader("authorization", `Bearer ${token}`);
    request.setRequestHeader("content-type", "application/octet-stream");
    request.upload.onprogress = ({ loaded }) => onSent(loaded);
    request.onloadend = () => {
      signal.removeEventListener("abort", abort);
      const { status } = request;
      if (signal.aborted) reject(signal.reason as Error);
      else if (status === 0) reject(new Unreachable());
      else if (status === 200) resolve(request.responseText);
      else reject(failureOf(status, request.responseText, request.getResponseHeader("retry-after")));
    };
    request.send(file);
  });
}
