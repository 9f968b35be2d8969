export interface Palette {
  /** From disagreeing to agreeing. Orange and blue stay apart in every common kind of colour blindness. */
  stances: readonly string[];
  unreached: string;
  /** The grey of the follows, from 0 to 255. */
  lines: number;
}

/** The opacity of somebody who has not seen the post, but has met its claim in another. */
export const FAINT = 0.35;

const LIGHT: Palette = {
  stances: ["#b84a00", "#ec9a3c", "#7f7f7f", "#62a8de", "#1558a8"],
  unreached: "#c9c6be",
  lines: 96,
};
const DARK: Palette = {
  stances: ["#ff9430", "#c99a6b", "#b4b4b4", "#7ba6cc", "#3fa2ff"],
  unreached: "#4b5355",
  lines: 160,
};

export function paletteOf(dark: boolean): Palette {
  return dark ? DARK : LIGHT;
}

/** Somebody who has taken no side gets the middle colour. */
export function stanceColour({ stances }: Palette, chance: number | null): string {
  return stances[Math.min(stances.length - 1, Math.floor((chance ?? 0.5) * stances.length))] ?? "";
}
