import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Language } from "../api/generated";

export type Theme = "system" | "light" | "dark";

/** Each under its own name, so that it can be found from the other. */
export const LANGUAGES: [Language, string][] = [
  ["en", "English"],
  ["zh", "中文"],
];

interface Preferences {
  theme: Theme;
  language: Language;
}

/** Choices that hold for every lab. */
export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: "system", language: navigator.language.startsWith("zh") ? "zh" : "en" }), {
    name: "kith.preferences",
  }),
);

/** Whether the window is dark now. */
export const useDark = create<boolean>(() => false);

/** Keeps the root element's theme and language in step with the preferences and the system. */
export function applyPreferences(): void {
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const { theme, language } = usePreferences.getState();
    const root = document.documentElement;
    root.dataset.theme = theme === "system" ? (systemDark.matches ? "dark" : "light") : theme;
    useDark.setState(root.dataset.theme === "dark", true);
    root.lang = language === "zh" ? "zh-Hans" : "en";
  };
  systemDark.addEventListener("change", apply);
  usePreferences.subscribe(apply);
  apply();
}
