import type { Fork, RunView } from "../../../api/generated";
import { useText } from "../../../i18n";
import { ordinal } from "../../../live/merge";
import { useColour } from "../../../state/colours";
import { openRun } from "../../../state/place";
import { ALL_TURNS, toTurnFilter } from "../paged/filters";
import { TurnList } from "../paged/TurnList";
import { userReplyAnswered } from "../posts";
import { Message } from "../thread/Message";
import { Reactions, type Selection } from "../thread/Responses";
import { isDraft, isMessage, type Entry } from "../thread/tree";
import { turnBefore } from "../turnNumbers";

interface Props extends Selection {
  original: RunView;
  branch: RunView;
  fork: Fork;
}

/** Each turn since the fork, in the original and in the branch. */
export function TurnPairs({ original, branch, fork, ...selection }: Props) {
  const entries = ({ turns, drafts }: RunView) => new Map([...turns, ...drafts].map((entry) => [entry.id, entry]));
  const [before, after] = [entries(original), entries(branch)];
  const ids = [...new Set([...before.keys(), ...after.keys()])].filter((turn) => ordinal(turn) > fork.kept);
  return ids
    .sort((a, b) => ordinal(a) - ordinal(b))
    .flatMap((turn) => [
      <Cell
        key={`${turn} before`}
        view={original}
        entry={before.get(turn)}
        selected={null}
        onSelect={(turn) => openRun(fork.parent, turn)}
      />,
      <Cell
        key={`${turn} after`}
        view={branch}
        entry={after.get(turn)}
        same={isSame(before.get(turn), after.get(turn))}
        {...selection}
      />,
    ]);
}

/** The same for paged runs, as two lists. */
export function PagedPair({ original, branch, fork, ...selection }: Props) {
  const filter = { ...toTurnFilter(ALL_TURNS, "", branch.plan.people.length), after: turnBefore(`t${fork.kept + 1}`) };
  return (
    <>
      <div className="pair-side">
        <TurnList
          view={original}
          filter={filter}
          hasKeys={false}
          selected={null}
          onSelect={(turn) => openRun(fork.parent, turn)}
        />
      </div>
      <div className="pair-side">
        <TurnList view={branch} filter={filter} {...selection} />
      </div>
    </>
  );
}

function isSame(a: Entry | undefined, b: Entry | undefined): boolean {
  return (
    !!a &&
    !!b &&
    !isDraft(a) &&
    !isDraft(b) &&
    a.reply === b.reply &&
    a.action === b.action &&
    a.parent === b.parent &&
    a.answers === b.answers
  );
}

function Cell({
  view,
  entry,
  same = false,
  selected,
  onSelect,
}: { view: RunView; entry?: Entry; same?: boolean } & Selection) {
  const { fork, turn } = useText();
  const { style } = useColour(entry?.person ?? "");
  const userReply = entry && userReplyAnswered(entry, view.plan.posts);
  const to = userReply ? (userReply.author ?? turn.you) : view.turns.find(({ id }) => id === entry?.parent)?.author;
  return (
    <div className="pair-cell tinted" style={style} data-same={same}>
      {entry && isMessage(entry) && (
        <Message entry={entry} to={to} selected={entry.id === selected} onSelect={onSelect} />
      )}
      {entry && !isDraft(entry) && !isMessage(entry) && (
        <Reactions turns={[entry]} selected={selected} onSelect={onSelect} />
      )}
      {same && <span className="chip">{fork.same}</span>}
    </div>
  );
}
