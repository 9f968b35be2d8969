import { create } from "zustand";
import { goTo } from "../../../state/place";

type Maker = "questionnaire" | "history" | "crowd";

/** The open dialog that makes people, and the collection that it starts on. */
export const useMaker = create<{ maker: Maker | null; collection?: string }>(() => ({ maker: null }));

export function openMaker(maker: Maker, collection?: string): void {
  goTo("people");
  useMaker.setState({ maker, collection });
}

export function closeMaker(): void {
  useMaker.setState({ maker: null });
}
