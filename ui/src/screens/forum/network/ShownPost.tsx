import { useMemo } from "react";
import type { CascadeReader, PostId, RunView } from "../../../api/generated";
import { useTurn } from "../paged/useTurn";
import { Claim, Readings } from "../thread/Claim";
import { PostHead } from "./PostHead";
import { usePost } from "./queries";

interface Props {
  view: RunView;
  id: PostId;
  /** The latest of them tells what its claim is now. */
  readers: CascadeReader[];
  /** Its author's, if one of the people wrote it. */
  followers: number | undefined;
}

export function ShownPost({ view, id, readers, followers }: Props) {
  const post = usePost(view, id);
  const own = view.plan.posts.find((post) => post.id === id && !post.about && !post.corrects);
  const [first, last] = [readers[0]?.turn, readers.at(-1)?.turn];
  const { turn: latest } = useTurn(view.summary.id, own && last ? last : null, { keepsLast: true });
  const readings = useMemo(() => new Map(first && latest ? [[latest.post, { first, latest }]] : []), [first, latest]);
  return (
    <article className="shown-post" data-post={id}>
      {post && <PostHead view={view} post={post} followers={followers} />}
      <p className="clamp" dir="auto" title={post?.text}>
        {post?.text}
      </p>
      <Readings value={readings}>{own && <Claim post={own} />}</Readings>
    </article>
  );
}
