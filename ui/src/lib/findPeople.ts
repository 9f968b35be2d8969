import type { Speaker } from "../api/generated";

/** Those whose name or id has every word of the search. Names that start with it come first. */
export function findPeople(people: Speaker[], search: string): Speaker[] {
  const typed = search.trim().toLowerCase();
  const words = typed.split(/\s+/);
  const found = people.filter(({ id, name }) => {
    const text = `${name} ${id}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const leads = ({ name }: Speaker) => name.toLowerCase().startsWith(typed);
  return [...found.filter(leads), ...found.filter((person) => !leads(person))];
}
