import type { PostId, RunView } from "../../../api/generated";
import { Checkbox, SearchBox, Select } from "../../../components/Field";
import { PersonChoice } from "../../../components/PersonChoice";
import { useText } from "../../../i18n";
import { useDebounced } from "../../../lib/useDebounced";
import type { Selection } from "../thread/Responses";
import { latestRound, roundsUpTo } from "../turnNumbers";
import { ALL_TURNS, hidesTurns, toTurnFilter, type Filters } from "./filters";
import { TurnList } from "./TurnList";

export interface Filtering {
  filters: Filters;
  onFilters: (filters: Filters) => void;
  search: string | null;
  onSearch: (search: string | null) => void;
}

interface Props extends Filtering, Selection {
  view: RunView;
  /** The posts that it can be narrowed to, each with its label. */
  posts: (readonly [PostId, string])[];
}

export function FilteredTurns({ view, posts, filters, onFilters, search, onSearch, ...selection }: Props) {
  const { paged: text, forum } = useText();
  const { people } = view.summary;
  const filter = toTurnFilter(filters, useDebounced(search ?? "", 250), people.length);
  function showAll() {
    onFilters(ALL_TURNS);
    onSearch(null);
  }
  return (
    <>
      <div className="turn-filters" role="search">
        <SearchBox
          label={forum.search.label}
          placeholder={text.words}
          name="find"
          value={search ?? ""}
          onValue={onSearch}
        />
        <PersonChoice
          name="turns-person"
          aria-label={text.person}
          people={people}
          nobody={text.everyone}
          value={filters.person}
          onValue={(person) => onFilters({ ...filters, person })}
        />
        <Select
          name="turns-post"
          aria-label={text.post}
          value={filters.post}
          onValue={(post) => onFilters({ ...filters, post })}
        >
          <option value="">{text.allPosts}</option>
          {posts.map(([id, label]) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </Select>
        <Select
          name="turns-round"
          aria-label={text.from}
          value={String(filters.fromRound)}
          onValue={(round) => onFilters({ ...filters, fromRound: Number(round) })}
        >
          {roundsUpTo(latestRound(view.summary)).map((round) => (
            <option key={round} value={round}>
              {text.fromRound(round)}
            </option>
          ))}
        </Select>
        <Checkbox
          name="written"
          label={text.written}
          checked={filters.written}
          onChecked={(written) => onFilters({ ...filters, written })}
        />
      </div>
      <TurnList view={view} filter={filter} onShowAll={hidesTurns(filter) ? showAll : undefined} {...selection} />
    </>
  );
}
