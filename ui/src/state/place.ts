import type { PersonId, RunId, TurnId } from "../api/generated";
import { labStore } from "./labStore";

export const SCREENS = ["people", "forum", "predict", "rate", "evaluate", "train", "models"] as const;
export type Screen = (typeof SCREENS)[number];

export type Panel = "charts" | "interview";

interface Place {
  screen: Screen;
  /** The run last opened; null stands for the newest. */
  run: RunId | null;
  /** The turn in the inspector. */
  turn: TurnId | null;
  /** What stands beside the thread while no turn is inspected. */
  panel: Panel | null;
  interviewee: PersonId | null;
  composing: boolean;
}

/** Where the user is. */
export const usePlace = labStore<Place>("place", {
  screen: "forum",
  run: null,
  turn: null,
  panel: null,
  interviewee: null,
  composing: false,
});

export function goTo(screen: Screen): void {
  usePlace.setState({ screen });
}

export function openRun(run: RunId, turn: TurnId | null = null): void {
  usePlace.setState({ screen: "forum", run, turn, composing: false });
}

export function openComposer(): void {
  usePlace.setState({ screen: "forum", turn: null, composing: true });
}

export function togglePanel(panel: Panel): void {
  usePlace.setState((place) => ({ panel: place.panel === panel && place.turn === null ? null : panel, turn: null }));
}
