import type { PersonId } from "../api/generated";
import { monogram } from "../lib/appearance";
import { useColour } from "../state/colours";

interface Props {
  person: PersonId;
  name: string;
  size?: "small" | "medium" | "large";
}

export function Avatar({ person, name, size = "medium" }: Props) {
  const { style, solid } = useColour(person);
  const letters = Array.from(monogram(name));
  const han = /\p{Script=Han}/u.test(letters.join(""));
  // A small avatar has room for one character.
  const shown = size !== "small" ? letters.join("") : letters.at(han ? -1 : 0);
  return (
    <span className={`avatar avatar-${size} tinted`} style={style} data-solid={solid} data-han={han} aria-hidden>
      {shown}
    </span>
  );
}
