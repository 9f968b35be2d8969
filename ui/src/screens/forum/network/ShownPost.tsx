import { useMemo } from "react";
import type { PostId, RunView, TurnId } from "../../../api/generated";
import { useTurn } from "../paged/useTurn";
import { Claim, Readings, readingsIn } from "../thread/Claim";
import { PostHead } from "./PostHead";
import { usePost } from "./queries";

interface Props {
  view: RunView;
  id: PostId;
  /** The first turn that read it, which tells what its claim is. */
  firstReading: TurnId | null;
}

export function ShownPost({ view, id, firstReading }: Props) {
  const post = usePost(view, id);
  const own = view.plan.posts.find((post) => post.id === id && !post.about);
  const { turn } = useTurn(view.summary.id, own ? firstReading : null);
  const readings = useMemo(() => readingsIn(turn ? [turn] : []), [turn]);
  return (
    <article className="shown-post" data-post={id}>
      {post && <PostHead view={view} post={post} />}
      <p className="clamp" dir="auto" title={post?.text}>
        {post?.text}
      </p>
      <Readings value={readings}>{own && <Claim post={own} />}</Readings>
    </article>
  );
}
