import type { Post, RunView } from "../../../api/generated";
import { Avatar } from "../../../components/Avatar";
import { useText } from "../../../i18n";

interface Props {
  view: RunView;
  post: Pick<Post, "id" | "author" | "by" | "corrects">;
  followers?: number;
}

/** Who posted it, and what a fork has done to it. */
export function PostHead({ view: { summary, plan }, post: { id, author, by, corrects }, followers }: Props) {
  const { network: text } = useText();
  const poster = summary.people.find((person) => person.id === by);
  return (
    <span className="row post-head">
      {poster && <Avatar person={poster.id} name={poster.name} size="small" />}
      <strong className="truncate">
        {poster?.name ?? author ?? (corrects ? text.corrects(corrects) : text.inEveryFeed)}
      </strong>
      <span className="hint">{followers === undefined ? id : `${text.map.followers(followers)} · ${id}`}</span>
      {plan.network?.removed_posts.includes(id) && <span className="chip chip-warning">{text.removed}</span>}
    </span>
  );
}
