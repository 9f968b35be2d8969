import type { PersonId, RunSummary, TurnId } from "../../../api/generated";
import { ordinal } from "../../../live/merge";

/** A person's index among the run's people, by which the map and the spread know them. */
export function seatOf({ people }: RunSummary, person: PersonId | undefined): number | null {
  const seat = person ? people.findIndex(({ id }) => id === person) : -1;
  return seat < 0 ? null : seat;
}

export function seatOfTurn({ people }: RunSummary, turn: TurnId): number {
  return (ordinal(turn) - 1) % people.length;
}

export function nameOf({ people }: RunSummary, person: PersonId): string {
  return people.find(({ id }) => id === person)?.name ?? person;
}
