import type { PostId, RunView } from "../../../api/generated";
import { Choice, optionsOf } from "../../../components/Choice";
import { Field, TextArea } from "../../../components/Field";
import { useText } from "../../../i18n";
import { ordinal } from "../../../live/merge";
import { usePost, usePosts } from "../network/queries";
import { openingPosts } from "../posts";
import type { ForkPoint, NetworkChange } from "./changes";

const EXCERPT = 60;

interface Props {
  change: NetworkChange;
  point: ForkPoint;
  view: RunView;
  onChange: (change: NetworkChange) => void;
}

export function NetworkChangeFields({ change, point, view, onChange }: Props) {
  const { fork, networkForm } = useText();
  if (change.kind === "remove_person") return null;
  if (change.kind === "feed") {
    return (
      <Choice
        label={networkForm.feed}
        hint={networkForm.feedHints[change.feed]}
        name="feed"
        value={change.feed}
        options={optionsOf(networkForm.feeds).filter(([feed]) => feed !== view.plan.network?.feed)}
        onValue={(feed) => onChange({ ...change, feed })}
      />
    );
  }
  return (
    <>
      <PostChoice view={view} point={point} post={change.post} onPost={(post) => onChange({ ...change, post })} />
      {change.kind === "correction" && (
        <Field label={fork.correction}>
          {(control) => (
            <TextArea
              {...control}
              name="wording"
              rows={2}
              value={change.text}
              onValue={(text) => onChange({ ...change, text })}
            />
          )}
        </Field>
      )}
    </>
  );
}

interface PostProps extends Pick<Props, "view" | "point"> {
  post: PostId;
  onPost: (post: PostId) => void;
}

/** Offers the user's posts, and the most read of those that people had started before the fork. */
function PostChoice({ view, point, post, onPost }: PostProps) {
  const { fork } = useText();
  const chosen = usePost(view, post) ?? { id: post, text: "" };
  const mostRead = usePosts(view.summary).posts?.map(({ post }) => post) ?? [];
  const earlier = mostRead.filter(({ after }) => after < ordinal(point.id));
  const posts = [...openingPosts([...view.plan.posts, ...earlier]), chosen];
  return (
    <Choice
      label={fork.subjects.post}
      name="which"
      value={post}
      options={[...new Map(posts.map(({ id, text }) => [id, `${id} · ${text.slice(0, EXCERPT)}`]))]}
      onValue={onPost}
    />
  );
}
