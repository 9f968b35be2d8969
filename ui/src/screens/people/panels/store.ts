import { create } from "zustand";
import { goTo } from "../../../state/place";
import { openCard } from "../store";

/** The name of the panel whose people the gallery shows. */
export const useOpenPanel = create<{ name: string | null }>(() => ({ name: null }));

export function openPanel(name: string | null): void {
  useOpenPanel.setState({ name });
}

/** Opens it from anywhere in the window. */
export function goToPanel(name: string): void {
  goTo("people");
  openCard(null);
  openPanel(name);
}
