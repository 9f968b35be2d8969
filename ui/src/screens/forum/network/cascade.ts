import type { CascadeReader, TurnId } from "../../../api/generated";

export interface CascadeRow {
  reader: CascadeReader;
  /** 0 at the root of the tree. */
  level: number;
  /** How many read the post through this reader's share, however many steps later. */
  below: number;
}

/** The tree from top to bottom, with the largest branches first. The readers come in the order of their turns. */
export function cascadeRows(readers: CascadeReader[], folded: ReadonlySet<TurnId>): CascadeRow[] {
  const rows = new Map<TurnId | null, CascadeRow & { children: CascadeRow[] }>();
  const roots: CascadeRow[] = [];
  for (const reader of readers) {
    const parent = rows.get(reader.share);
    const row = { reader, level: parent ? parent.level + 1 : 0, below: 0, children: [] };
    (parent?.children ?? roots).push(row);
    rows.set(reader.turn, row);
  }
  for (const { reader, below } of [...rows.values()].reverse()) {
    const parent = rows.get(reader.share);
    if (parent) parent.below += below + 1;
  }

  const lastFirst = (siblings: CascadeRow[]) => siblings.toSorted((a, b) => b.below - a.below).reverse();
  const [listed, waiting]: [CascadeRow[], CascadeRow[]] = [[], lastFirst(roots)];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    listed.push(next);
    if (folded.has(next.reader.turn)) continue;
    for (const child of lastFirst(rows.get(next.reader.turn)?.children ?? [])) waiting.push(child);
  }
  return listed;
}

/** The seats through which the post came to the reader of this turn, who is the last. Empty if the turn read no such post. */
export function trailTo(turn: TurnId | null, readers: CascadeReader[]): number[] {
  const seats: number[] = [];
  // A share comes before whoever reads it, so one pass from the end finds them all.
  for (let [index, wanted] = [readers.length - 1, turn]; index >= 0 && wanted !== null; index--) {
    const reader = readers[index];
    if (reader?.turn !== wanted) continue;
    seats.push(reader.seat);
    wanted = reader.share;
  }
  return seats.reverse();
}
