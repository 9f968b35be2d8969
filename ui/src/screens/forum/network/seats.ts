import type { PersonId, RunSummary } from "../../../api/generated";

/** A person's index among the run's people, by which the map and the spread know them. */
export function seatOf({ people }: RunSummary, person: PersonId | undefined): number | null {
  const seat = person ? people.findIndex(({ id }) => id === person) : -1;
  return seat < 0 ? null : seat;
}

export function nameOf({ people }: RunSummary, person: PersonId): string {
  return people.find(({ id }) => id === person)?.name ?? person;
}
