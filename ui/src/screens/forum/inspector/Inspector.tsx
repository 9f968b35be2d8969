import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { Turn } from "../../../api/generated";
import { Avatar } from "../../../components/Avatar";
import { IconButton } from "../../../components/Button";
import { useText } from "../../../i18n";
import { formatPercent } from "../../../lib/format";
import { useColour } from "../../../state/colours";
import { Flags, StanceChip } from "../Chips";
import { isDraft, type Entry } from "../thread/tree";
import { Calls } from "./Calls";
import { Memories } from "./Memories";
import { MoodChange } from "./MoodChange";
import "./inspector.css";

export function Inspector({ entry, onClose }: { entry: Entry; onClose: () => void }) {
  const t = useText();
  const { style } = useColour(entry.person);
  const draft = isDraft(entry);
  return (
    <aside className="inspector pane tinted" style={style} aria-label={t.turn.inspector}>
      <header className="pane-header">
        <Avatar person={entry.person} name={entry.author} />
        <h2 className="truncate">{entry.author}</h2>
        <span className="hint grow truncate">
          {t.turn.round(entry.round)} · {entry.id}
        </span>
        <IconButton icon={X} label={t.close} onClick={onClose} />
      </header>
      <div className="pane-body">
        <Part title={t.turn.thought}>
          {entry.thought ? (
            <blockquote className="thought prose" dir="auto">
              {entry.thought}
            </blockquote>
          ) : (
            <p className="muted">{draft ? `${t.turn.doing[entry.step]}…` : t.turn.noThought}</p>
          )}
        </Part>
        {draft ? <p className="part hint">{t.turn.unfinished}</p> : <Committed turn={entry} />}
      </div>
    </aside>
  );
}

function Committed({ turn }: { turn: Turn }) {
  const { turn: text, mood } = useText();
  return (
    <>
      <Part title={text.decision}>
        <dl className="facts">
          <Fact name={text.stance}>
            <StanceChip stance={turn.stance} />
          </Fact>
          <Fact name={turn.parent === null ? text.pAgreePost : text.pAgree}>
            <Chance value={turn.p_agree} />
          </Fact>
          {turn.parent !== null && (
            <Fact name={text.pAgreePost}>
              <Chance value={turn.p_agree_post} />
            </Fact>
          )}
          <Fact name={text.action}>{text.actions[turn.action]}</Fact>
          {turn.intent && <Fact name={text.intent}>{text.intents[turn.intent]}</Fact>}
        </dl>
        <Flags flags={turn.flags} />
      </Part>
      <Part title={text.memories}>
        <Memories turn={turn} />
      </Part>
      <Part title={`${text.mood} · ${mood.labels[turn.mood_label]}`}>
        <MoodChange before={turn.mood_before} after={turn.mood} />
      </Part>
      <Part title={text.prompts}>
        <Calls run={turn.run} turn={turn.id} />
      </Part>
      <Part title={text.record}>
        <dl className="facts">
          <Fact name={text.model}>{turn.model}</Fact>
          {turn.adapter && <Fact name={text.adapter}>{turn.adapter}</Fact>}
          <Fact name={text.seed}>{turn.seed}</Fact>
          <Fact name={text.profileVersion}>
            <code>{turn.profile_version}</code>
          </Fact>
        </dl>
      </Part>
    </>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="part">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function Chance({ value }: { value: number }) {
  return (
    <>
      <span className="bar chance-bar" aria-hidden>
        <span style={{ width: formatPercent(value) }} />
      </span>
      <span className="chance" title={String(value)}>
        {formatPercent(value)}
      </span>
    </>
  );
}
