import { useQuery } from "@tanstack/react-query";
import type { Audience, PersonId, ReactionSource } from "../../api/generated";
import { peopleQuery } from "../../api/queries";
import { usePanels } from "../people/panels/usePanels";

/** What a form keeps of whom to ask. */
export interface AudienceChoice {
  who: Audience["kind"];
  panel: string;
  people: PersonId[];
}

/** The choice among the panels and people that the lab has now. `audience` is null while there is nobody to ask. */
export function useAudience(choice: AudienceChoice, reactions: ReactionSource | null = null) {
  const panels = usePanels();
  const everyone = useQuery(peopleQuery).data?.people ?? [];
  const known = new Set(everyone.map(({ id }) => id));
  const picked = choice.people.filter((id) => known.has(id));
  const panel = panels.data?.find(({ name }) => name === choice.panel) ?? panels.data?.[0];
  const audiences: Record<Audience["kind"], Audience | null> = {
    panel: panel?.problem === null && panel.people.length > 0 ? { kind: "panel", name: panel.name } : null,
    people: picked.length > 0 ? { kind: "people", people: picked } : null,
    voters: reactions && { kind: "voters", survey: reactions, people: [] },
  };
  return { panels, panel, everyone, picked, audience: audiences[choice.who] };
}
