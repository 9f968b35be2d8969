import { Newspaper, UserRound } from "lucide-react";
import { use, useState, type ReactNode } from "react";
import type { Post } from "../../../api/generated";
import { useText } from "../../../i18n";
import { Claim } from "./Claim";
import { Highlighted, Searched } from "./Highlighted";
import { spansIn } from "./matches";

const LONG_CHARACTERS = 600;

export function PostCard({ post, children }: { post: Post; children: ReactNode }) {
  const { forum } = useText();
  const [whole, setWhole] = useState(false);
  const characters = Array.from(post.text);
  // A match must not hide in the folded part.
  const hasMatch = spansIn(post.text, use(Searched).search).length > 0;
  const long = characters.length > LONG_CHARACTERS && !hasMatch;
  const facts = [post.likes > 0 && forum.likes(post.likes), post.age > 0 && forum.age(post.age)].filter(Boolean);
  return (
    <article className="opening card" data-post={post.id} data-kind={post.kind} aria-label={forum.kinds[post.kind]}>
      {post.kind !== "post" && (
        <span className={`chip ${post.kind === "news" ? "chip-warning" : "chip-accent"}`}>
          {post.kind === "news" ? <Newspaper aria-hidden /> : <UserRound aria-hidden />}
          {post.author ?? forum.kinds[post.kind]}
        </span>
      )}
      <p className="opening-text prose" dir="auto">
        {long && !whole ? (
          `${characters.slice(0, LONG_CHARACTERS).join("")}…`
        ) : (
          <Highlighted entry={post.id} text={post.text} />
        )}
      </p>
      {long && (
        <button type="button" className="link" aria-expanded={whole} onClick={() => setWhole(!whole)}>
          {whole ? forum.showLess : forum.showAll}
        </button>
      )}
      {facts.length > 0 && <p className="hint">{facts.join(" · ")}</p>}
      <Claim post={post} />
      {children}
    </article>
  );
}

/** The user's answer to a reply. */
export function OwnReply({ post, to }: { post: Post; to: string | undefined }) {
  const { forum, turn } = useText();
  return (
    <div className="own-reply" data-post={post.id}>
      <span className="avatar avatar-medium" aria-hidden>
        <UserRound />
      </span>
      <div className="grow">
        <div className="message-head">
          <strong>{post.author ?? forum.kinds.user}</strong>
          <span className="hint">{to && turn.to(to)}</span>
        </div>
        <p className="message-text prose" dir="auto">
          <Highlighted entry={post.id} text={post.text} />
        </p>
      </div>
    </div>
  );
}
