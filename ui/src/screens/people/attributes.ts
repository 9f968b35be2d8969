import type { Profile } from "../../api/generated";

type Attributes = Profile["attributes"];

export interface AttributeRow {
  /** As it was typed, so perhaps blank, or the same as another row's. */
  name: string;
  /** The name that the profile holds it under. Null while the row is empty. */
  key: string | null;
  value: unknown;
}

/** A file may hold something else than an object there. That becomes one row without a name. */
export function attributeRows(attributes: unknown): AttributeRow[] {
  if (attributes === undefined || attributes === null) return [];
  if (typeof attributes !== "object" || Array.isArray(attributes)) return [{ name: "", key: null, value: attributes }];
  return Object.entries(attributes as Record<string, unknown>).map(([name, value]) => ({ name, key: name, value }));
}

/** Gives each row a key of its own, so that none overwrites another. The row that had a name first keeps it. */
export function withKeys(rows: AttributeRow[], unnamed: string): AttributeRow[] {
  const keepsKey = ({ name, key }: AttributeRow) => key === name || key === name.trim();
  const taken = new Set(rows.filter(keepsKey).map(({ key }) => key));
  return rows.map((row) => {
    if (keepsKey(row)) return row;
    if (row.name.trim() === "" && row.value === "") return { ...row, key: null };
    const wanted = row.name.trim() || unnamed;
    let key = wanted;
    for (let number = 2; taken.has(key); number++) key = `${wanted} ${number}`;
    taken.add(key);
    return { ...row, key };
  });
}

export function attributesOf(rows: AttributeRow[]): Attributes {
  const entries = rows.flatMap(({ key, value }) => (key === null ? [] : [[key, value] as const]));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function attributeText(value: unknown): string {
  if (Array.isArray(value)) return value.map(attributeText).join(", ");
  return typeof value === "string" ? value : value === null ? "" : JSON.stringify(value);
}

/** Each as "name: value". */
export function attributeLines(attributes: unknown): string[] {
  return attributeRows(attributes).map(({ name, value }) => `${name}: ${attributeText(value)}`);
}
