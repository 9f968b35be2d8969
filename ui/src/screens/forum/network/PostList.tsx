import type { PostId, PostReach, RunView } from "../../../api/generated";
import { Pending } from "../../../components/Placeholder";
import { VirtualGrid } from "../../../components/VirtualGrid";
import { useText } from "../../../i18n";
import { formatPercent } from "../../../lib/format";
import { PostHead } from "./PostHead";
import { usePosts } from "./queries";

const USUAL_HEIGHT = 96;
const EXCERPT = 300;
const idOf = ({ post }: PostReach) => post.id;

interface Props {
  view: RunView;
  shown: PostId;
  onShow: (post: PostId) => void;
}

export function PostList({ view, shown, onShow }: Props) {
  const { network: text } = useText();
  const { posts, total, fetched, loadMore } = usePosts(view.summary);
  if (!posts || fetched.isError) return <Pending query={fetched} />;
  return (
    <>
      <p className="network-lead hint">{text.postCount(total)}</p>
      <VirtualGrid
        className="network-rows"
        label={text.lists.posts}
        items={posts}
        keyOf={idOf}
        rowHeight={USUAL_HEIGHT}
        fitted
        onEnd={loadMore}
      >
        {({ post, reach, likes, shares, replies }) => (
          <button
            type="button"
            className="network-post"
            data-post={post.id}
            aria-current={post.id === shown}
            onClick={() => onShow(post.id)}
          >
            <PostHead view={view} post={post} />
            <span className="clamp" dir="auto">
              {post.text.slice(0, EXCERPT)}
            </span>
            <span className="bar" aria-hidden>
              <span style={{ width: formatPercent(reach / view.summary.people.length) }} />
            </span>
            <span className="hint">{text.tally(reach, likes, shares, replies)}</span>
          </button>
        )}
      </VirtualGrid>
    </>
  );
}
