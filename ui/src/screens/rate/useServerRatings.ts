import { useEffect } from "react";
import { refreshSoon } from "../../api/queries";

const EVERY_MS = 3_000;

/** Ratings that a server takes for this lab send no events to the window, which is another program. So it asks. */
export function useServerRatings(areExpected: boolean): void {
  useEffect(() => {
    if (!areExpected) return;
    const timer = setInterval(() => refreshSoon("list_studies", "study_results"), EVERY_MS);
    return () => clearInterval(timer);
  }, [areExpected]);
}
