import { useMemo } from "react";
import type { Language, Profile } from "../api/generated";
import { useLanguage } from "../i18n";

type Named = { profile: Profile } | { name: string };

/** Numbers count as numbers, so "Respondent 2" comes before "Respondent 10". */
export function sortedByName<T extends Named>(people: readonly T[], language: Language): T[] {
  const collator = new Intl.Collator(language, { numeric: true });
  return people.toSorted((a, b) => collator.compare(nameOf(a), nameOf(b)));
}

export function useSortedByName<T extends Named>(people: readonly T[] | undefined): T[] {
  const language = useLanguage();
  return useMemo(() => sortedByName(people ?? [], language), [people, language]);
}

function nameOf(person: Named): string {
  return "profile" in person ? person.profile.core_identity.name : person.name;
}
