import { isPost, type Row } from "./tree";

export interface Span {
  start: number;
  end: number;
}

export interface Match extends Span {
  /** The id of the post or turn whose text holds it. */
  entry: string;
}

/** Where a text holds the search, whatever its case and the spaces between its words. */
export function spansIn(text: string, search: string): Span[] {
  if (search.trim() === "") return [];
  // A pattern finds places in the text as it is. Lowering its case first could change its length.
  const pattern = search
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\s+/g, "\\s+");
  return Array.from(text.matchAll(new RegExp(pattern, "giu")), ({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
  }));
}

/** From top to bottom, in the rows that are not on the page too. */
export function matchesIn(rows: Row[], search: string): Match[] {
  return rows.flatMap(({ entry }) =>
    spansIn(isPost(entry) ? entry.text : (entry.reply ?? ""), search).map((span) => ({ entry: entry.id, ...span })),
  );
}
