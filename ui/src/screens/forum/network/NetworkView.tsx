import { useId, useMemo } from "react";
import type { PostId, RunView } from "../../../api/generated";
import { optionsOf } from "../../../components/Choice";
import { Pending } from "../../../components/Placeholder";
import { Segmented } from "../../../components/Segmented";
import { useText } from "../../../i18n";
import { FilteredTurns, type Filtering } from "../paged/FilteredTurns";
import { ALL_TURNS } from "../paged/filters";
import { Preparing } from "../thread/Preparing";
import type { Selection } from "../thread/Responses";
import { RunFacts } from "../thread/RunFacts";
import { latestRound } from "../turnNumbers";
import { trailTo } from "./cascade";
import { CascadeTree } from "./CascadeTree";
import { Headline } from "./Headline";
import { followerCounts } from "./map/dots";
import { Legend } from "./map/Legend";
import { MapView } from "./map/MapView";
import { PostList } from "./PostList";
import { useMap, usePost, useSpread } from "./queries";
import { seatOf, seatOfTurn } from "./seats";
import { ShownPost } from "./ShownPost";
import "./network.css";

export interface Shown {
  post: PostId;
  /** Null keeps up with the run. */
  round: number | null;
  list: "posts" | "cascade" | "turns";
}

export const OPENING_VIEW: Shown = { post: "p1", round: null, list: "posts" };

interface Props extends Filtering, Selection {
  view: RunView;
  shown: Shown;
  onShown: (shown: Shown) => void;
}

/** Where one post has got in a network, beside the run's posts, that post's cascade or the turns. */
export function NetworkView({ view, shown, onShown, selected, onSelect, ...filtering }: Props) {
  const { network: text, paged } = useText();
  const { summary, plan } = view;
  const { filters, onFilters } = filtering;
  const fetched = useSpread(summary, shown.post, shown.round);
  const spread = fetched.isError ? undefined : fetched.data;
  const author = seatOf(summary, usePost(view, shown.post)?.by);
  const map = useMap(summary.id).data;
  const followers = useMemo(() => (map && spread ? followerCounts(map, spread) : []), [map, spread]);
  const trail = useMemo(() => trailTo(selected, spread?.readers ?? []), [selected, spread]);

  function showPost(post: PostId) {
    onShown({ ...shown, post });
    if (filters.post) onFilters({ ...filters, post });
  }
  function showTurnsOf(person: string) {
    onShown({ ...shown, list: "turns" });
    onFilters({ ...ALL_TURNS, person });
    filtering.onSearch(null);
  }

  return (
    <div className="network">
      <div className="network-parts">
        <div className="network-spread">
          <ShownPost
            view={view}
            id={shown.post}
            followers={followers[author ?? -1]}
            readers={spread?.post === shown.post ? spread.readers : []}
          />
          <Preparing run={summary.id} />
          {spread ? (
            <>
              <Headline spread={spread} people={summary.people.length} author={author} />
              <MapView
                summary={summary}
                spread={spread}
                author={author}
                chosen={selected ? seatOfTurn(summary, selected) : seatOf(summary, filters.person)}
                trail={author === null ? trail : [author, ...trail]}
                onPerson={showTurnsOf}
              />
              <RoundSlider
                round={shown.round}
                latest={latestRound(summary)}
                onRound={(round) => onShown({ ...shown, round })}
              />
              <Legend />
            </>
          ) : (
            <Pending query={fetched} />
          )}
          <p className="hint">{text.caveat}</p>
        </div>
        <div className="network-lists">
          <Segmented
            label={text.list}
            value={shown.list}
            onValue={(list) => onShown({ ...shown, list })}
            options={optionsOf(text.lists)}
          />
          {shown.list === "posts" && (
            <>
              <PostList view={view} shown={shown.post} onShow={showPost} />
              <RunFacts plan={plan} models={summary.models} />
            </>
          )}
          {shown.list === "cascade" &&
            (spread ? (
              <CascadeTree
                key={spread.post}
                readers={spread.readers}
                people={summary.people}
                selected={selected}
                onSelect={onSelect}
              />
            ) : (
              <Pending query={fetched} />
            ))}
          {shown.list === "turns" && (
            <FilteredTurns
              view={view}
              posts={[[shown.post, paged.onlyPost]]}
              selected={selected}
              onSelect={onSelect}
              {...filtering}
            />
          )}
        </div>
      </div>
    </div>
  );
}

interface RoundProps {
  round: number | null;
  latest: number;
  onRound: (round: number | null) => void;
}

function RoundSlider({ round, latest, onRound }: RoundProps) {
  const { network: text } = useText();
  const id = useId();
  if (latest === 1) return null;
  return (
    <div className="slider network-round">
      <label htmlFor={id}>{text.map.round(round ?? latest)}</label>
      <input
        id={id}
        name="round"
        type="range"
        min={1}
        max={latest}
        value={round ?? latest}
        onChange={({ target: { valueAsNumber } }) => onRound(valueAsNumber < latest ? valueAsNumber : null)}
      />
    </div>
  );
}
