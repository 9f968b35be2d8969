import type { Profile } from "../../api/generated";
import { attributeLines } from "./attributes";
import { valueText } from "./profile";

/** Whether every word of the search is somewhere in the person's id, identity, attributes or values. */
export function matchesSearch({ id, core_identity: identity, values, attributes }: Profile, search: string): boolean {
  if (search === "") return true;
  const beliefs = values.map(valueText);
  const text = fold(
    [
      id,
      identity.name,
      identity.occupation,
      identity.region,
      ...identity.interests,
      ...attributeLines(attributes),
      ...beliefs,
    ].join(" "),
  );
  return fold(search)
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function fold(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}
