import { ChevronDown, ChevronUp, X } from "lucide-react";
import type { KeyboardEvent } from "react";
import { IconButton } from "../../../components/Button";
import { SearchBox } from "../../../components/Field";
import { useText } from "../../../i18n";

interface Props {
  search: string;
  /** Null closes the bar. */
  onSearch: (search: string | null) => void;
  place: number;
  count: number;
  onStep: (by: 1 | -1) => void;
}

export function SearchBar({ search, onSearch, place, count, onStep }: Props) {
  const t = useText();
  const text = t.forum.search;
  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    if (event.key === "Escape") onSearch(null);
    else onStep(event.shiftKey ? -1 : 1);
  }
  return (
    <div className="thread-search row" role="search">
      <SearchBox label={text.label} name="find" value={search} onValue={onSearch} onKeyDown={onKeyDown} />
      <span className="hint grow" role="status">
        {count > 0 ? text.place(place + 1, count) : search.trim() && text.none}
      </span>
      <IconButton icon={ChevronUp} label={text.previous} disabled={count === 0} onClick={() => onStep(-1)} />
      <IconButton icon={ChevronDown} label={text.next} disabled={count === 0} onClick={() => onStep(1)} />
      <IconButton icon={X} label={t.close} onClick={() => onSearch(null)} />
    </div>
  );
}

export function focusSearchBar(): void {
  const field = document.querySelector<HTMLInputElement>(".run [name=find]");
  field?.focus();
  field?.select();
}
