import { MessagesSquare, SearchX } from "lucide-react";
import type { RunView, Turn } from "../../../api/generated";
import { Button } from "../../../components/Button";
import { Notice } from "../../../components/Notice";
import { Pending, Placeholder } from "../../../components/Placeholder";
import { VirtualGrid } from "../../../components/VirtualGrid";
import { useText } from "../../../i18n";
import type { Selection } from "../thread/Responses";
import { turnAnswered } from "./pages";
import { TurnRow } from "./TurnRow";
import { usePages, type TurnFilter } from "./usePages";
import { useStepKeys } from "./useStepKeys";
import "./paged.css";

const USUAL_HEIGHT = 64;
const idOf = ({ id }: Turn) => id;

interface Props extends Selection {
  view: RunView;
  filter: TurnFilter;
  /** Given while the user's filters hide some turns. */
  onShowAll?: () => void;
  hasKeys?: boolean;
}

/** The turns of a paged run. More are read whenever the last is near the view, so it grows while the run plays. */
export function TurnList({ view, filter, onShowAll, hasKeys = true, selected, onSelect }: Props) {
  const t = useText();
  const { pages, fetched, loadMore } = usePages(view.summary, filter);
  useStepKeys(hasKeys ? () => pages?.turns.map(idOf) ?? [] : null, { selected, onSelect });
  if (!pages) return <Pending query={fetched} />;
  return (
    <div className="turn-list" data-outdated={fetched.isPlaceholderData}>
      <VirtualGrid
        // Other turns are read from their top.
        key={pages.turns[0]?.id}
        className="turn-rows"
        label={t.paged.turns}
        items={pages.turns}
        keyOf={idOf}
        rowHeight={USUAL_HEIGHT}
        fitted
        current={selected}
        onEnd={loadMore}
      >
        {(turn) => (
          <TurnRow
            turn={turn}
            answered={pages.known.get(turnAnswered(turn) ?? "")}
            posts={view.plan.posts}
            selected={turn.id === selected}
            onSelect={onSelect}
          />
        )}
      </VirtualGrid>
      {pages.turns.length === 0 &&
        (onShowAll && view.summary.turns_done > 0 ? (
          <Placeholder icon={SearchX} title={t.paged.noMatch} text={t.paged.noMatchText}>
            <Button onClick={onShowAll}>{t.paged.showAll}</Button>
          </Placeholder>
        ) : (
          <Placeholder icon={MessagesSquare} title={t.paged.none} text={t.paged.noneYet} />
        ))}
      {fetched.error && (
        <Notice tone="error" actions={<Button onClick={() => void fetched.refetch()}>{t.retry}</Button>}>
          {fetched.error.message}
        </Notice>
      )}
    </div>
  );
}
