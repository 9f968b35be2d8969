import type { Language } from "../api/generated";
import { usePreferences } from "../state/preferences";
import { dictionaries, type Dictionary } from "./dictionaries";

export function useLanguage(): Language {
  return usePreferences((preferences) => preferences.language);
}

export function useText(): Dictionary {
  return dictionaries[useLanguage()];
}
