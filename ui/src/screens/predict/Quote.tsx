import { Avatar } from "../../components/Avatar";

interface Props {
  person: string;
  name: string;
  group?: string | null;
  text: string;
}

/** What one simulated person wrote. */
export function Quote({ person, name, group, text }: Props) {
  return (
    <article className="person-quote">
      <p className="row">
        <Avatar person={person} name={name} size="small" />
        <strong className="truncate">{name}</strong>
        {group && <span className="hint truncate">{group}</span>}
      </p>
      <p className="prose" dir="auto">
        {text}
      </p>
    </article>
  );
}
