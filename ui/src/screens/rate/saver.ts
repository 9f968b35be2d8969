import type { Deck, Mark, StudyId } from "../../api/generated";
import { refresh } from "../../api/queries";
import { call } from "../../api/transport";
import { storedKeys } from "../../rating/answers";
import { createSaver, type Saver } from "../../rating/saver";

const PREFIX = "kith.unsaved.";

const savers = new Map<string, Saver>();

/** One for each rater of a study. It takes up the marks that an earlier window left unsaved. */
export function saverOf(study: StudyId, deck: Deck): Saver {
  const key = PREFIX + JSON.stringify([study, deck.study, deck.rater]);
  async function send(marks: Mark[], scripted: boolean) {
    await call("rate", { study, rater: deck.rater, scripted, marks });
    refresh("list_studies", "study_results");
  }
  const found = savers.get(key) ?? createSaver(key, deck, { send });
  savers.set(key, found);
  return found;
}

/** Those who may have unsaved marks in a study. Other labs use the same id, so only a deck's key tells for sure. */
export function ratersWaiting(study: StudyId): string[] {
  const inMemory = [...savers].filter(([, { status }]) => status.getState().waiting > 0).map(([key]) => key);
  const owners = [...inMemory, ...storedKeys()]
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(key.slice(PREFIX.length)) as [StudyId, string, string]);
  return [...new Set(owners.filter(([id]) => id === study).map(([, , rater]) => rater))];
}
