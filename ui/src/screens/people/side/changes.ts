import type { Profile } from "../../../api/generated";
import { attributeLines } from "../attributes";

export interface Change {
  isAdded: boolean;
  /** The last key on the way to it. */
  field: string;
  text: string;
}

/** What one version has and the other lacks. A change of order alone gives nothing. */
export function changesBetween(before: Profile | undefined, after: Profile): Change[] {
  const [old, now] = [new Map(before ? facts(before, "") : []), new Map(facts(after, ""))];
  const only = (own: typeof old, other: typeof old, isAdded: boolean) =>
    [...own].flatMap(([key, fact]) => (other.has(key) ? [] : [{ isAdded, ...fact }]));
  return [...only(old, now, false), ...only(now, old, true)];
}

/** An item of a list is one fact, as is any other leaf. */
function facts(node: unknown, path: string, isItem = false): [string, { field: string; text: string }][] {
  if (path === ".id" || path === ".format_version") return [];
  if (path === ".attributes" && !isItem) return attributeLines(node).flatMap((line) => facts(line, path, true));
  if (Array.isArray(node)) return node.flatMap((item) => facts(item, path, true));
  const isObject = typeof node === "object" && node !== null;
  if (isObject && !isItem) return Object.entries(node).flatMap(([key, child]) => facts(child, `${path}.${key}`));
  const text = (isObject ? Object.values(node).filter((part) => typeof part !== "object") : [node]).join(" · ");
  return [[`${path} ${text}`, { field: path.slice(path.lastIndexOf(".") + 1), text }]];
}
