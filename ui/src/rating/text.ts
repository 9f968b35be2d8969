// The desk's words alone, so that a rater's page does not carry the whole UI's.

import { desk } from "../i18n/desk";
import { people } from "../i18n/people";
import { usePreferences } from "../state/preferences";

export function useDeskText() {
  return desk[usePreferences((preferences) => preferences.language)];
}

/** The words for a person's manner. */
export function useMannerWords(): Partial<Record<string, string>> {
  const { words } = people[usePreferences((preferences) => preferences.language)];
  return { ...words.formality, ...words.argument_style };
}
