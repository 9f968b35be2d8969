import type { Panel, Target } from "../../../api/generated";
import { nameKey } from "./groups";

export interface TargetRow {
  by: string;
  group: string;
  /** Of the panel, without weights. Null where its make-up does not list the group. */
  share: number | null;
  /** The target in percent, as it is typed. Blank for none. */
  typed: string;
}

/** A row for each group of the make-up, and one for each target whose group is not in it, so that it can be cleared. */
export function targetRows({ make_up: groups, targets }: Pick<Panel, "make_up" | "targets">): TargetRow[] {
  const rows: TargetRow[] = groups.map(({ by, group, share }) => ({ by, group, share, typed: "" }));
  for (const target of targets) {
    const typed = String(Number((100 * target.share).toFixed(4)));
    const siblings = rows.filter(({ by }) => nameKey(by) === nameKey(target.by));
    const row = siblings.find(({ group }) => nameKey(group) === nameKey(target.group));
    if (row) row.typed = typed;
    else rows.push({ by: siblings[0]?.by ?? target.by, group: target.group, share: null, typed });
  }
  return rows;
}

/** Null for a blank, and NaN for what is no number. It takes "48%", "48,5" and full-width digits. */
export function percentOf(typed: string): number | null {
  const plain = typed.normalize("NFKC").trim();
  if (plain === "") return null;
  const digits = plain.replace(/%$/, "").replace(/[,。]/, ".").trim();
  return /^[\d.]+$/.test(digits) ? Number(digits) : NaN;
}

export function targetsOf(rows: TargetRow[]): Target[] {
  return rows.flatMap(({ by, group, typed }) => {
    const percent = percentOf(typed);
    return percent === null ? [] : [{ by, group, share: percent / 100 }];
  });
}
