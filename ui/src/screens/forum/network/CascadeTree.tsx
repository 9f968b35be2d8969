import { ChevronDown, ChevronRight, Waypoints } from "lucide-react";
import { useMemo, useState, type CSSProperties } from "react";
import type { CascadeReader, Speaker, TurnId } from "../../../api/generated";
import { Avatar } from "../../../components/Avatar";
import { Button } from "../../../components/Button";
import { Placeholder } from "../../../components/Placeholder";
import { VirtualGrid } from "../../../components/VirtualGrid";
import { useText } from "../../../i18n";
import { formatCount } from "../../../lib/format";
import { ActionIcon } from "../ActionIcon";
import { StanceChip } from "../Chips";
import { useStepKeys } from "../paged/useStepKeys";
import type { Selection } from "../thread/Responses";
import { cascadeRows, type CascadeRow } from "./cascade";

const ROW_HEIGHT = 30;
const DEEPEST_INDENT = 8;
const turnOf = ({ reader }: CascadeRow) => reader.turn;

interface Props extends Selection {
  readers: CascadeReader[];
  people: Speaker[];
}

export function CascadeTree({ readers, people, selected, onSelect }: Props) {
  const t = useText();
  const text = t.network.cascade;
  const [folded, setFolded] = useState<ReadonlySet<TurnId>>(new Set());
  const rows = useMemo(() => cascadeRows(readers, folded), [readers, folded]);
  useStepKeys(() => rows.map(turnOf), { selected, onSelect });
  function toggle(turn: TurnId) {
    const next = new Set(folded);
    if (!next.delete(turn)) next.add(turn);
    setFolded(next);
  }

  if (rows.length === 0) return <Placeholder icon={Waypoints} title={text.empty} text={text.emptyText} />;
  return (
    <>
      <p className="network-lead hint">{text.lead}</p>
      <VirtualGrid
        className="network-rows cascade"
        label={t.network.lists.cascade}
        items={rows}
        keyOf={turnOf}
        rowHeight={ROW_HEIGHT}
        current={selected}
      >
        {({ reader: { turn, seat, round, via, action, stance }, level, below }) => {
          const { id = "", name = "" } = people[seat] ?? {};
          const facts = [t.turn.actions[action], t.turn.round(round), via === "recommended" && text.recommended];
          return (
            <div
              className="cascade-row"
              data-level={level}
              style={{ "--level": Math.min(level, DEEPEST_INDENT) } as CSSProperties}
            >
              <button
                type="button"
                className="quiet-turn"
                data-turn={turn}
                data-action={action}
                aria-pressed={turn === selected}
                onClick={() => onSelect(turn)}
              >
                <Avatar person={id} name={name} size="small" />
                <span className="truncate">{name}</span>
                <ActionIcon action={action} />
                <span className="hint truncate grow">{facts.filter(Boolean).join(" · ")}</span>
                <StanceChip stance={stance} />
              </button>
              {below > 0 && (
                <Button
                  variant="quiet"
                  icon={folded.has(turn) ? ChevronRight : ChevronDown}
                  aria-label={text.below(below, name)}
                  title={text.below(below, name)}
                  aria-expanded={!folded.has(turn)}
                  onClick={() => toggle(turn)}
                >
                  {formatCount(below)}
                </Button>
              )}
            </div>
          );
        }}
      </VirtualGrid>
    </>
  );
}
