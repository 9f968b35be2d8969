import { useMemo } from "react";
import type { PersonId } from "../../../api/generated";
import { PersonChoice } from "../../../components/PersonChoice";
import { useText } from "../../../i18n";
import { usePicked } from "./usePicked";

interface Props {
  id?: string;
  "aria-label"?: string;
  name: string;
  by: PersonId | undefined;
  onBy: (by: PersonId | undefined) => void;
}

/** Which of the picked people posts something in a network. */
export function PosterChoice({ by, onBy, ...control }: Props) {
  const { networkForm: text } = useText();
  const picked = usePicked();
  const people = useMemo(() => picked.map(({ id, profile }) => ({ id, name: profile.core_identity.name })), [picked]);
  return (
    <PersonChoice
      {...control}
      people={people}
      nobody={text.nobody}
      value={people.find(({ id }) => id === by)?.id ?? ""}
      onValue={(person) => onBy(person || undefined)}
    />
  );
}
