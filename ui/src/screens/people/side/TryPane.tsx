import { useQuery } from "@tanstack/react-query";
import { Dices, Play, Square } from "lucide-react";
import { useState } from "react";
import { isStopped } from "../../../api/errors";
import type { Person, Profile } from "../../../api/generated";
import { query, useCommand } from "../../../api/queries";
import { Button, IconButton } from "../../../components/Button";
import { Choice } from "../../../components/Choice";
import { Field, TextArea } from "../../../components/Field";
import { Notice } from "../../../components/Notice";
import { SidePanel } from "../../../components/SidePanel";
import { JobProgress } from "../../../components/WorkProgress";
import { useLanguage, useText } from "../../../i18n";
import { keepOwnUndo, useKeys, withMod } from "../../../lib/keys";
import { useDebounced } from "../../../lib/useDebounced";
import { useTrialDrafts } from "../../../live/trial";
import { Downloads } from "../../forum/composer/Downloads";
import { BLANK_FORM, toOptions } from "../../forum/composer/form";
import { Warnings } from "../../forum/composer/Warnings";
import type { Card } from "../edits";
import { isSame, mistakesIn, tidy } from "../profile";
import { editCard, toggleSide, useEditing } from "../store";
import { Reaction } from "./Reaction";
import { isTrialOf } from "./trial";

const BEFORE = "before the edit";

interface Props {
  card: Card;
  /** The profile before this sitting's first edit. */
  before: Profile | undefined;
  people: Person[];
}

export function TryPane({ card, before: first, people }: Props) {
  const t = useText();
  const text = t.studio.trial;
  const language = useLanguage();
  const post = useEditing((state) => state.post);
  const [baseline, setBaseline] = useState("");
  const [triedAgainst, setTriedAgainst] = useState("");
  const drafts = useTrialDrafts();
  const trial = useCommand("try_profiles", { showsError: true });
  const cancel = useCommand("cancel");
  const pool = useQuery(query("list_posts", {})).data?.filter((one) => one.language === language) ?? [];
  const settledPost = useDebounced(post, 500);
  const preflight = useQuery({
    ...query("preflight", {
      people: [card.key],
      options: toOptions({ ...BLANK_FORM, post: settledPost, rounds: "1" }),
    }),
    enabled: card.person !== null && settledPost.trim() !== "",
  }).data;

  const { profile } = card;
  const before = first && mistakesIn(first).length === 0 && !isSame(first, profile) ? first : undefined;
  const other = baseline === BEFORE ? before : people.find(({ id }) => id === baseline)?.profile;
  const canTry = post.trim() !== "" && mistakesIn(profile).length === 0;
  function start() {
    if (!canTry) return;
    setTriedAgainst(baseline);
    trial.mutate({
      trial: {
        profiles: [profile, ...(other ? [other] : [])].map(tidy),
        post: post.trim(),
        action: "reply",
        seed: null,
      },
    });
  }
  useKeys({ "mod+Enter": start });

  const last = trial.variables?.trial;
  const tried =
    last && baseline === triedAgainst && isTrialOf(last, trial.data ?? [], profile, post) ? last : undefined;
  const keep = (reply: string) =>
    editCard(card, { ...profile, example_replies: [{ post: tried?.post, reply }, ...profile.example_replies] });
  const baselines = people
    .filter(({ id }) => id !== card.key)
    .map(({ id, profile }) => [id, profile.core_identity.name] as const);
  const suggest = () => useEditing.setState({ post: pool[Math.floor(Math.random() * pool.length)]?.text ?? post });

  return (
    <SidePanel
      className="try"
      label={text.title}
      heading={<h2 className="grow">{text.title}</h2>}
      onClose={() => toggleSide("try")}
    >
      <div className="part">
        <Field label={text.post}>
          {(control) => (
            <TextArea
              {...control}
              name="post"
              rows={3}
              placeholder={text.placeholder}
              value={post}
              onValue={(post) => useEditing.setState({ post })}
              onKeyDown={keepOwnUndo}
            />
          )}
        </Field>
        <Choice
          label={text.compare}
          name="baseline"
          value={other ? baseline : ""}
          options={[["", text.nobody], ...(before ? [[BEFORE, text.before] as const] : []), ...baselines]}
          onValue={setBaseline}
        />
        {preflight && <Warnings preflight={preflight} />}
        {preflight && <Downloads preflight={preflight} />}
        <div className="row">
          <IconButton icon={Dices} label={text.suggest} onClick={suggest} />
          <span className="grow" />
          {trial.isPending ? (
            <Button icon={Square} onClick={() => cancel.mutate({ task: { kind: "job", job: "trial" } })}>
              {text.stop}
            </Button>
          ) : (
            <Button variant="primary" icon={Play} keys={withMod("↵")} disabled={!canTry} onClick={start}>
              {text.start}
            </Button>
          )}
        </div>
        <JobProgress job="trial" />
        {trial.error && !isStopped(trial.error) && <Notice tone="error">{trial.error.message}</Notice>}
        {!tried && <p className="hint">{last ? text.outdated : text.hint}</p>}
      </div>
      {!trial.error &&
        tried?.profiles.map((sitter, seat) => (
          <Reaction
            key={seat}
            person={seat === 0 || triedAgainst === BEFORE ? card.key : triedAgainst}
            name={sitter.core_identity.name}
            note={seat > 0 && triedAgainst === BEFORE ? text.before : undefined}
            turn={trial.data?.[seat]}
            draft={drafts[seat]}
            kept={profile.example_replies.map(({ reply }) => reply)}
            onKeep={seat === 0 || triedAgainst === BEFORE ? keep : undefined}
          />
        ))}
    </SidePanel>
  );
}
