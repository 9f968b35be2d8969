import type { CSSProperties } from "react";
import type { PersonId } from "../api/generated";
import { assignSlots, colourOf, preferredSlot, type Slots } from "../lib/appearance";
import { labStore } from "./labStore";

const useSlots = labStore<{ slots: Slots }>("colours", { slots: [] });

export function giveColours(people: PersonId[]): void {
  const before = useSlots.getState().slots;
  const slots = assignSlots(before, people);
  if (slots.length > before.length) useSlots.setState({ slots });
}

/** `style` sets `--hue`, from which an element of the class `tinted` derives the person's colours. */
export function useColour(person: PersonId) {
  const slot = useSlots(({ slots }) => slots.find(([id]) => id === person)?.[1]) ?? preferredSlot(person);
  const { hue, solid } = colourOf(slot);
  return { style: { "--hue": hue } as CSSProperties, solid };
}

export function useHues(people: PersonId[]): number[] {
  const slots = new Map(useSlots((state) => state.slots));
  return people.map((person) => colourOf(slots.get(person) ?? preferredSlot(person)).hue);
}
