import type { GroupShare, Profile } from "../../../api/generated";
import type { Dictionary } from "../../../i18n/dictionaries";
import { attributeRows, attributeText } from "../attributes";

export interface Condition {
  by: string;
  group: string;
}

const AGE_BANDS = [
  [30, "0–29"],
  [45, "30–44"],
  [65, "45–64"],
  [Infinity, "65+"],
] as const;

/** A person's group under each attribute, as `groups_of` in Rust has it. An attribute takes the place of a field. */
export function groupsOf({ core_identity: { age, region, occupation }, attributes }: Profile): Map<string, string> {
  const band = typeof age === "number" ? AGE_BANDS.find(([limit]) => age < limit)?.[1] : undefined;
  const fields = Object.entries({ age: band, region, occupation }).map(([by, group]) => [by, group ?? ""] as const);
  const own = attributeRows(attributes).map(({ name, value }) => [caseless(name), groupName(value)] as const);
  return new Map([...fields, ...own].filter(([by, group]) => by !== "" && group !== ""));
}

/** Each attribute of these people with its groups, each spelled as its first member spells it. */
export function groupsAmong(profiles: Profile[]): Map<string, string[]> {
  const found = new Map<string, Map<string, string>>();
  for (const [by, group] of profiles.flatMap((profile) => [...groupsOf(profile)])) {
    const spellings = found.get(by) ?? new Map<string, string>();
    if (!spellings.has(nameKey(group))) spellings.set(nameKey(group), group);
    found.set(by, spellings);
  }
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const lists = [...found].map(([by, spellings]) => [by, [...spellings.values()].sort(compare)] as const);
  return new Map(lists.sort(([a], [b]) => compare(a, b)));
}

/** Conditions on one attribute are alternatives, and every attribute must be met. An unfinished one asks nothing. */
export function meets(profile: Profile, conditions: Condition[]): boolean {
  const [groups, finished] = [groupsOf(profile), conditions.filter(({ group }) => group !== "")];
  return byAttribute(finished).every(([by, choices]) =>
    choices.some(({ group }) => nameKey(group) === nameKey(groups.get(by) ?? "")),
  );
}

export function byAttribute<T extends Pick<GroupShare, "by">>(rows: T[]): [string, T[]][] {
  return [...new Set(rows.map(({ by }) => by))].map((by) => [by, rows.filter((row) => row.by === by)]);
}

/** Kith's own fields are named in the window's language, and the user's attributes as the user named them. */
export function attributeLabel(by: string, { people }: Dictionary): string {
  return by === "age" || by === "region" || by === "occupation" ? people[by] : by;
}

/** The same for every spelling of a group or an attribute. */
export function nameKey(name: string): string {
  return caseless(name).replaceAll("–", "-");
}

function caseless(name: string): string {
  return name.normalize("NFC").trim().replace(/\s+/g, " ").toLowerCase();
}

function groupName(value: unknown): string {
  return typeof value === "boolean" ? (value ? "yes" : "no") : attributeText(value).trim();
}
