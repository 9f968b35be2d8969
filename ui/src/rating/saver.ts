import { createStore } from "zustand";
import type { Deck, Mark } from "../api/generated";
import { answersTo, latestOf, marksIn, readStored, withMarks, writeStored } from "./answers";

const RETRY_MS = 5_000;

export type Saver = ReturnType<typeof createSaver>;

export interface Destination {
  /** The lab keeps the later of two marks, so sending one twice does no harm. */
  send: (marks: Mark[], scripted: boolean) => Promise<unknown>;
  /** Whether a failure is one that no further attempt can mend. */
  isFinal?: (error: unknown) => boolean;
}

export interface SaveStatus {
  waiting: number;
  error: Error | null;
  /** The marks that wait are in the browser's storage. On a full disk it takes them, but may not keep them. */
  isStored: boolean;
}

/**
 * Stores each mark under `key` in the browser, and then sends it to the lab, again and again until the lab has it. It
 * takes up the marks that an earlier page, or another tab, has left there.
 */
export function createSaver(key: string, first: Deck, { send, isFinal }: Destination) {
  const left = readStored(key);
  const scripted = navigator.webdriver || left?.scripted === true;
  let unsaved = left?.marks ?? [];
  let made = unsaved;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let sending: Promise<void> | null = null;
  const status = createStore<SaveStatus>(() => ({ waiting: unsaved.length, error: null, isStored: true }));

  function update(added: Mark[], sent: Mark[]): void {
    const isSent = (mark: Mark) => sent.some(({ card, saved }) => card === mark.card && saved >= mark.saved);
    unsaved = latestOf([...(readStored(key)?.marks ?? []), ...unsaved, ...added]).filter((mark) => !isSent(mark));
    status.setState({ waiting: unsaved.length, isStored: writeStored(key, answersTo(first, unsaved, scripted)) });
  }

  /** One request at a time, so that a slow network is not buried under a note's keystrokes. */
  async function sendAll(): Promise<void> {
    while (unsaved.length > 0) {
      const marks = unsaved;
      try {
        await send(marks, scripted);
        update([], marks);
        status.setState({ error: null });
      } catch (error) {
        status.setState({ error: error as Error });
        if (isFinal?.(error)) return;
        // A change since then may be the cure, as when a note that was too long is cut.
        if (unsaved !== marks) continue;
        retry = setTimeout(() => void flush(), RETRY_MS);
        return;
      }
    }
  }

  function flush(): Promise<void> {
    clearTimeout(retry);
    if (unsaved.length > 0) sending ??= sendAll().finally(() => (sending = null));
    return sending ?? Promise.resolve();
  }

  function save(mark: Mark): void {
    made = latestOf([...made, mark]);
    update([mark], []);
    void flush();
  }

  /** The deck as the lab will hold it once the waiting marks are in. */
  const withUnsaved = (deck: Deck) => withMarks(deck, made);

  /** All of the rater's answers, saved or not, as a file that the lab imports. */
  const answersFile = (deck: Deck) => JSON.stringify(answersTo(deck, marksIn(withUnsaved(deck)), scripted));

  void flush();
  return { save, flush, status, withUnsaved, answersFile };
}
