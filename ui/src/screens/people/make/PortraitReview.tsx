import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import type { History, Portrait, Profile } from "../../../api/generated";
import { query, refresh, useCommand } from "../../../api/queries";
import { Button } from "../../../components/Button";
import { Checkbox, TextField } from "../../../components/Field";
import { Notice } from "../../../components/Notice";
import { Pending } from "../../../components/Placeholder";
import { JobProgress } from "../../../components/WorkProgress";
import { useText } from "../../../i18n";
import { formatPercent, formatSigned } from "../../../lib/format";
import { notify } from "../../../state/toasts";
import { DrawnFrom } from "../form/ValuesLayer";
import { patchLayer, sourceOf, valueText } from "../profile";
import { openCard } from "../store";
import { closeMaker } from "./store";

/** With fewer texts than this, a habit may be chance. */
const FEW_TEXTS = 5;

export function PortraitReview({ history }: { history: History }) {
  const drawn = useQuery({ ...query("draw_portraits", { histories: [history] }), gcTime: 0, staleTime: Infinity });
  const portrait = drawn.data?.[0];
  if (portrait) return <Draft portrait={portrait} />;
  return (
    <div className="portrait">
      <JobProgress job="portraits" />
      <Pending query={drawn} />
    </div>
  );
}

function Draft({ portrait: { profile: draft, style, votes } }: { portrait: Portrait }) {
  const t = useText();
  const text = t.studio.history;
  const [name, setName] = useState(draft.core_identity.name);
  const [dropped, setDropped] = useState<unknown[]>([]);
  const save = useCommand("add_people", {
    onSuccess: ({ people }) => {
      notify("done", t.people.added(people.length));
      refresh("list_people");
    },
  });

  const kept = <T,>(items: T[]) => items.filter((item) => !dropped.includes(item));
  const reviewed: Profile = {
    ...patchLayer(patchLayer(draft, "core_identity", { name }), "memory", { long_term: kept(draft.memory.long_term) }),
    values: kept(draft.values),
    example_replies: kept(draft.example_replies),
  };
  const keepable = (item: unknown, label: string, below?: ReactNode) => (
    <li key={label}>
      <Checkbox
        name="keep"
        label={label}
        checked={!dropped.includes(item)}
        onChecked={(keep) => setDropped(keep ? dropped.filter((other) => other !== item) : [...dropped, item])}
      />
      {below}
    </li>
  );
  const parts: [string, ReactNode[]][] = [
    [
      t.people.values,
      draft.values.map((value) => keepable(value, valueText(value), <DrawnFrom source={sourceOf(value)} />)),
    ],
    [
      t.people.examples,
      draft.example_replies.map((example) =>
        keepable(example, example.reply, example.post && <p className="hint clamp">{text.answering(example.post)}</p>),
      ),
    ],
    [text.memories, draft.memory.long_term.map((memory) => keepable(memory, memory))],
  ];
  const measures = [
    [text.style.words, String(Math.round(style.words))],
    [text.style.questions, formatPercent(style.questions)],
    [text.style.emoji, formatPercent(style.emoji)],
    [text.style.formality, style.formality.toFixed(2)],
    [text.style.sentiment, formatSigned(style.sentiment)],
  ];
  function saveAndEdit() {
    save.mutate(
      { profiles: [reviewed] },
      {
        onSuccess: ({ people }) => {
          openCard(people[0]?.id ?? draft.id ?? null);
          closeMaker();
        },
      },
    );
  }
  const disabled = !name.trim() || save.isPending;

  return (
    <div className="portrait">
      <div className="dialog-scroll">
        <TextField
          label={t.people.name}
          hint={text.basis(style.texts, votes)}
          name="sitter"
          value={name}
          onValue={setName}
        />
        {style.texts < FEW_TEXTS && <Notice tone="warning">{style.texts === 0 ? text.onlyVotes : text.few}</Notice>}
        {style.texts > 0 && (
          <dl className="figures">
            {measures.map(([label, figure]) => (
              <div key={label}>
                <dt>{label}</dt>
                <dd>{figure}</dd>
              </div>
            ))}
          </dl>
        )}
        {parts.map(([title, items]) => (
          <section key={title} aria-label={title}>
            <h3>{title}</h3>
            {items.length > 0 ? <ul>{items}</ul> : <p className="muted">{text.noneFound}</p>}
          </section>
        ))}
      </div>
      <div className="dialog-actions">
        <span className="hint grow">{text.untick}</span>
        <Button disabled={disabled} onClick={() => save.mutate({ profiles: [reviewed] })}>
          {t.save}
        </Button>
        <Button variant="primary" disabled={disabled} onClick={saveAndEdit}>
          {text.saveAndEdit}
        </Button>
      </div>
    </div>
  );
}
