import type { TurnId } from "../../../api/generated";
import { useKeys } from "../../../lib/keys";
import type { Selection } from "../thread/Responses";

/** J and K inspect the next and the previous of some turns. */
export function useStepKeys(turns: (() => TurnId[]) | null, { selected, onSelect }: Selection): void {
  const move = (ids: TurnId[], step: 1 | -1) => {
    const from = ids.indexOf(selected ?? "");
    const next = ids[from < 0 ? 0 : from + step];
    if (next) onSelect(next);
  };
  useKeys(turns ? { j: () => move(turns(), 1), k: () => move(turns(), -1) } : {});
}
