import { GitFork, Mic, Reply } from "lucide-react";
import { useState } from "react";
import type { Plan, RunView, Turn } from "../../../api/generated";
import { Avatar } from "../../../components/Avatar";
import { Button } from "../../../components/Button";
import { Part, SidePanel } from "../../../components/SidePanel";
import { useText } from "../../../i18n";
import { useSortedByName } from "../../../lib/byName";
import { useKeys } from "../../../lib/keys";
import { useColour } from "../../../state/colours";
import { usePlace } from "../../../state/place";
import { MemoryBrowser } from "../../memories/MemoryBrowser";
import { ForkDialog } from "../fork/ForkDialog";
import { isDraft, isFiltered, type Entry } from "../thread/tree";
import { Calls } from "./Calls";
import { Decision, NoDecision } from "./Decision";
import { Exchanged } from "./Exchanged";
import { Fact, Lean } from "./Facts";
import { MoodChange } from "./MoodChange";
import { Persuasion } from "./Persuasion";
import { Route } from "./Route";
import { Memories, Passages } from "./Sources";
import "./inspector.css";

interface Props {
  entry: Entry;
  view: RunView;
  onAnswer: (turn: Turn) => void;
  onClose: () => void;
}

export function Inspector({ entry, view, onAnswer, onClose }: Props) {
  const { plan } = view;
  const t = useText();
  const { style } = useColour(entry.person);
  const draft = isDraft(entry);
  const heading = (
    <>
      <Avatar person={entry.person} name={entry.author} />
      <h2 className="truncate">{entry.author}</h2>
      <span className="hint grow truncate">
        {t.turn.round(entry.round)} · {entry.id}
      </span>
    </>
  );
  const footer = !draft && <Actions turn={entry} view={view} onAnswer={onAnswer} />;
  return (
    <SidePanel
      className="inspector tinted"
      style={style}
      label={t.turn.inspector}
      heading={heading}
      footer={footer}
      onClose={onClose}
    >
      {!draft && view.paged && <Exchanged turn={entry} posts={plan.posts} />}
      {!draft && <Route turn={entry} view={view} />}
      {!isFiltered(entry) && !(plan.network && !entry.thought) && (
        <Part title={t.turn.thought}>
          {entry.thought ? (
            <blockquote className="thought prose" dir="auto">
              {entry.thought}
            </blockquote>
          ) : (
            <p className="muted">{draft ? `${t.turn.doing[entry.step]}…` : t.turn.noThought}</p>
          )}
        </Part>
      )}
      {draft ? <p className="part hint">{t.turn.unfinished}</p> : <Committed turn={entry} plan={plan} />}
    </SidePanel>
  );
}

function Actions({ turn, view, onAnswer }: { turn: Turn; view: RunView; onAnswer: (turn: Turn) => void }) {
  const t = useText();
  const [forking, setForking] = useState(false);
  useKeys({ b: () => setForking(true) });
  return (
    <footer className="pane-footer">
      <div className="row">
        <Button icon={Reply} disabled={!turn.reply} onClick={() => onAnswer(turn)}>
          {t.steer.answer}
        </Button>
        <Button
          icon={Mic}
          onClick={() => usePlace.setState({ turn: null, panel: "interview", interviewee: turn.person })}
        >
          {t.steer.interview}
        </Button>
        <Button icon={GitFork} onClick={() => setForking(true)}>
          {t.fork.here}
        </Button>
      </div>
      {forking && <ForkDialog view={view} point={turn} onClose={() => setForking(false)} />}
    </footer>
  );
}

function Committed({ turn, plan }: { turn: Turn; plan: Plan }) {
  const { turn: text, mood, memories } = useText();
  const [browsing, setBrowsing] = useState(false);
  const trusted = useSortedByName(plan.people).flatMap(({ id, profile }) => {
    const trust = turn.trust[id];
    return trust === undefined ? [] : [{ id, name: profile.core_identity.name, trust }];
  });
  const browse = (
    <button type="button" className="link" onClick={() => setBrowsing(true)}>
      {memories.browse}
    </button>
  );
  if (isFiltered(turn)) {
    return (
      <>
        <NoDecision turn={turn} />
        <Provenance turn={turn} />
      </>
    );
  }
  return (
    <>
      <Decision turn={turn} posts={plan.posts} />
      <Persuasion turn={turn} plan={plan} />
      {turn.passages.length > 0 && (
        <Part title={text.passages}>
          <Passages passages={turn.passages} />
        </Part>
      )}
      <Part title={text.memories} tools={browse}>
        <Memories turn={turn} />
      </Part>
      <Part title={`${text.mood} · ${mood.labels[turn.mood_label]}`}>
        <MoodChange before={turn.mood_before} after={turn.mood} />
      </Part>
      {trusted.length > 0 && (
        <Part title={text.trust}>
          <dl className="facts trust">
            {trusted.map(({ id, name, trust }) => (
              <Fact key={id} name={name}>
                <Lean value={trust} most={1} />
              </Fact>
            ))}
          </dl>
        </Part>
      )}
      <Part title={text.prompts}>
        <Calls run={turn.run} turn={turn.id} />
      </Part>
      <Provenance turn={turn} />
      {browsing && (
        <MemoryBrowser person={turn.person} name={turn.author} run={turn.run} onClose={() => setBrowsing(false)} />
      )}
    </>
  );
}

function Provenance({ turn }: { turn: Turn }) {
  const { turn: text } = useText();
  return (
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
  );
}
