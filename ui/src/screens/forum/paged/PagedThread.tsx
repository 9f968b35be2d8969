import type { RunView } from "../../../api/generated";
import { openingPosts } from "../posts";
import { Preparing } from "../thread/Preparing";
import type { Selection } from "../thread/Responses";
import { RunFacts } from "../thread/RunFacts";
import { FilteredTurns, type Filtering } from "./FilteredTurns";

const EXCERPT = 60;

/** A run that is too long to be shown as a tree. */
export function PagedThread({ view, ...rest }: { view: RunView } & Filtering & Selection) {
  const { plan, summary } = view;
  const posts = openingPosts(plan.posts).map(({ id, text }) => [id, text.slice(0, EXCERPT)] as const);
  return (
    <div className="paged-thread column">
      <header>
        <h2 className="clamp" dir="auto">
          {summary.post}
        </h2>
        <RunFacts plan={plan} models={summary.models} />
        <Preparing run={summary.id} />
      </header>
      <FilteredTurns view={view} posts={posts} {...rest} />
    </div>
  );
}
