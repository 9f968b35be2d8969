import { createStore } from "zustand";
import type { Deck, Mark, StudyId } from "../../api/generated";
import { call } from "../../api/transport";

const savers = new Map<string, ReturnType<typeof saver>>();

/** One for each rater of a study, so that marks that are not saved yet outlast the sitting. */
export function saverOf(study: StudyId, deck: Deck) {
  const key = JSON.stringify([study, deck.study, deck.rater]);
  const found = savers.get(key) ?? saver(study, deck.rater);
  savers.set(key, found);
  return found;
}

/** Sends each mark to the lab at once. One that fails waits, and goes with the next. */
function saver(study: StudyId, rater: string) {
  const status = createStore<{ waiting: number; error: Error | null }>(() => ({ waiting: 0, error: null }));
  const unsaved = new Map<number, Mark>();

  async function flush(): Promise<void> {
    const marks = [...unsaved.values()];
    status.setState({ waiting: marks.length });
    try {
      // The lab keeps the later of two marks, so their order of arrival does not matter.
      await call("rate", { study, rater, scripted: navigator.webdriver, marks });
      for (const mark of marks) if (unsaved.get(mark.card) === mark) unsaved.delete(mark.card);
      status.setState({ waiting: unsaved.size, error: null });
    } catch (error) {
      status.setState({ error: error as Error });
    }
  }

  function save(mark: Mark): void {
    unsaved.set(mark.card, mark);
    void flush();
  }

  /** The deck as the lab will hold it once the waiting marks are in. */
  function withUnsaved(deck: Deck): Deck {
    const cards = deck.cards.map((card, place) => {
      const mark = unsaved.get(place);
      return mark && mark.saved > card.rating.saved ? { ...card, rating: mark } : card;
    });
    return { ...deck, cards };
  }
  return { save, flush, status, withUnsaved };
}
