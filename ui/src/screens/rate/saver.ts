import { createStore } from "zustand";
import type { Mark, StudyId } from "../../api/generated";
import { call } from "../../api/transport";

/** Sends each mark to the lab at once. One that fails waits, and goes with the next. */
export function saver(study: StudyId, rater: string) {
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
  return { save, flush, status };
}
