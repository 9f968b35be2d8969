import type { PersonId } from "../api/generated";

/** OKLCH hues. Each comes in a solid and a soft tone, and hues next to each other start in different tones. */
const HUES = [22, 52, 80, 115, 148, 178, 205, 238, 266, 296, 324, 352];
const HAN = /\p{Script=Han}/u;

export type Slots = [PersonId, number][];

export function preferredSlot(person: PersonId): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < person.length; index++) hash = Math.imul(hash ^ person.charCodeAt(index), 0x01000193);
  return (hash >>> 0) % HUES.length;
}

/** Gives each newcomer the hue of their id, or the next one that fewest people have. Nobody's colour changes. */
export function assignSlots(assigned: Slots, people: PersonId[]): Slots {
  const slots = new Map(assigned);
  const uses = HUES.map((_, hue) => assigned.filter(([, slot]) => slot % HUES.length === hue).length);
  for (const person of people.toSorted()) {
    if (slots.has(person)) continue;
    const fewest = Math.min(...uses);
    const fromPreferred = uses.indexOf(fewest, preferredSlot(person));
    const hue = fromPreferred >= 0 ? fromPreferred : uses.indexOf(fewest);
    uses[hue] = fewest + 1;
    slots.set(person, hue + fewest * HUES.length);
  }
  return [...slots];
}

export function colourOf(slot: number): { hue: number; solid: boolean } {
  return { hue: HUES[slot % HUES.length] ?? 0, solid: (slot + Math.floor(slot / HUES.length)) % 2 === 0 };
}

/** Initials; for a Chinese name, the last two characters, which are the name that friends use. */
export function monogram(name: string): string {
  const words = name.replace(/[(（].*?[)）]/gu, " ").match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}'’.-]*/gu) ?? [];
  const first = Array.from(words[0] ?? "");
  if (HAN.test(first[0] ?? "")) {
    const han = first.filter((character) => HAN.test(character));
    return (han.length <= 4 ? han.slice(-2) : han.slice(0, 2)).join("");
  }
  const last = words.length > 1 ? Array.from(words.at(-1) ?? "") : [];
  return `${first[0] ?? "?"}${last[0] ?? ""}`.toUpperCase();
}
