import type { Panel } from "../../../api/generated";
import { nameKey } from "./groups";

/** The stem, numbered if a panel has that name, so that a new crowd does not join an earlier one unasked. */
export function unusedName(stem: string, panels: Panel[]): string {
  const taken = new Set(panels.map(({ name }) => nameKey(name)));
  let name = stem;
  for (let number = 2; taken.has(nameKey(name)); number++) name = `${stem} ${number}`;
  return name;
}

/** A file's or folder's name, without its extension. */
export function nameFromPath(path: string): string {
  const name = path.split(/[\\/]/).findLast((part) => part !== "") ?? "";
  return name.replace(/(?!^)\.\w+$/, "");
}
