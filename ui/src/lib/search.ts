import type { Profile } from "../api/generated";

/** Whether every word of the search is somewhere in the person's identity or values. */
export function matchesSearch({ core_identity: identity, values }: Profile, search: string): boolean {
  const beliefs = values.map((value) => (typeof value === "string" ? value : value.text));
  const text = fold([identity.name, identity.occupation, identity.region, ...identity.interests, ...beliefs].join(" "));
  return fold(search)
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function fold(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}
