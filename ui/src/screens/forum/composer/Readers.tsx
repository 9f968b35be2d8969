import type { Person, PersonId } from "../../../api/generated";
import { Avatar } from "../../../components/Avatar";
import { useText } from "../../../i18n";

interface Props {
  /** Those who take part. */
  people: Person[];
  /** Empty for everyone. */
  readers: PersonId[];
  onReaders: (readers: PersonId[]) => void;
}

/** Who may consult a source. */
export function Readers({ people, readers, onReaders }: Props) {
  const t = useText();
  const toggle = (id: PersonId) =>
    onReaders(readers.includes(id) ? readers.filter((other) => other !== id) : [...readers, id]);
  return (
    <div className="reactions" role="group" aria-label={t.composer.readers}>
      <span className="hint">{t.composer.readers}</span>
      <button
        type="button"
        className="reaction source-all"
        aria-pressed={readers.length === 0}
        onClick={() => onReaders([])}
      >
        {t.fork.everyone}
      </button>
      {people.map(({ id, profile: { core_identity: identity } }) => (
        <button
          key={id}
          type="button"
          className="reaction"
          data-reader={id}
          aria-pressed={readers.includes(id)}
          onClick={() => toggle(id)}
        >
          <Avatar person={id} name={identity.name} size="small" />
          <span className="truncate">{identity.name}</span>
        </button>
      ))}
    </div>
  );
}
