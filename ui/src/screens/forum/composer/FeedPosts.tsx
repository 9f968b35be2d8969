import { Input, TextArea } from "../../../components/Field";
import { Rows } from "../../../components/Rows";
import { useText } from "../../../i18n";
import { BLANK_POST, writerAfter, type FeedPost } from "./form";
import { PosterChoice } from "./PosterChoice";
import { change } from "./store";

export function FeedPosts({ posts, hasPosters }: { posts: FeedPost[]; hasPosters: boolean }) {
  const { composer, networkForm } = useText();
  return (
    <div className="field">
      <span className="label">{composer.morePosts}</span>
      <Rows<FeedPost>
        noun={composer.post}
        addLabel={composer.addPost}
        rows={posts}
        blank={BLANK_POST}
        onRows={(morePosts) => change({ morePosts })}
      >
        {(post, onPost, label) => (
          <div className="feed-post">
            <TextArea
              aria-label={label}
              value={post.text}
              onValue={(text) => onPost({ ...post, text, writtenBy: writerAfter(post.text, text, post.writtenBy) })}
            />
            {(["likes", "age"] as const).map((field) => (
              <Input
                key={field}
                type="number"
                min={0}
                aria-label={`${label}: ${composer.heat[field]}`}
                placeholder={composer.heat[field]}
                title={composer.heat[field]}
                value={post[field]}
                onValue={(amount) => onPost({ ...post, [field]: amount })}
              />
            ))}
            {hasPosters && (
              <PosterChoice
                name="more-by"
                aria-label={`${label}: ${networkForm.by}`}
                by={post.by}
                onBy={(by) => onPost({ ...post, by })}
              />
            )}
          </div>
        )}
      </Rows>
    </div>
  );
}
