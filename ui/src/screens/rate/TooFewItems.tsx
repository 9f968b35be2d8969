import { useQuery } from "@tanstack/react-query";
import type { RatingTask, StudySummary } from "../../api/generated";
import { call } from "../../api/transport";
import { Notice } from "../../components/Notice";
import { useText } from "../../i18n";

/** The fewest ratings that the lab makes a figure of: `FEWEST` in its statistics. */
const FEWEST = 5;
/** A pair holds two simulated replies, and half of the items of "real" hold none. */
const REPLIES_PER_ITEM = { score: 1, line_up: 1, pair: 2, real: 0.5 };

export function TooFewItems({ task, items, conditions }: { task: RatingTask; items: number; conditions: number }) {
  const { rate } = useText();
  const needed = Math.max(FEWEST, Math.ceil((FEWEST * conditions) / REPLIES_PER_ITEM[task]));
  return items < needed && <Notice tone="warning">{rate.tooFew(FEWEST, needed)}</Notice>;
}

export function TooFewItemsIn({ study: { id: study, task, items } }: { study: StudySummary }) {
  // Only the number of conditions is kept, so that the page stays blind.
  const { data: conditions = 1 } = useQuery({
    queryKey: ["count conditions", study],
    queryFn: async () => (await call("study_results", { study, scripted: false })).outcomes.length,
    staleTime: Infinity,
    gcTime: 0,
  });
  return <TooFewItems task={task} items={items} conditions={conditions} />;
}
