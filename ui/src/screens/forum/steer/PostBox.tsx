import { X } from "lucide-react";
import { useEffect, useState } from "react";
import type { NewPost, PersonId, Post, RunSummary, Turn } from "../../../api/generated";
import { refresh, useCommand } from "../../../api/queries";
import { IconButton } from "../../../components/Button";
import { optionsOf } from "../../../components/Choice";
import { Input } from "../../../components/Field";
import { PersonChoice } from "../../../components/PersonChoice";
import { Segmented } from "../../../components/Segmented";
import { useText } from "../../../i18n";
import { useKeys } from "../../../lib/keys";
import { labStore } from "../../../state/labStore";
import { SendBox } from "./SendBox";
import type { Controls } from "./useControls";

const useAuthor = labStore("author", { name: "" });
const focusText = () => document.querySelector<HTMLElement>("[name=say]")?.focus();

interface Props {
  summary: RunSummary;
  controls: Controls;
  /** The reply that the user is answering. */
  answering: Turn | null;
  /** Whose turns are shown, if one person's are. They are offered as the poster. */
  shownPerson: PersonId;
  onAnswered: () => void;
  onPosted: (post: Post) => void;
}

/** Posts in the run as the user or as one of a network's people, or breaks news in it. */
export function PostBox({ summary, controls, answering, shownPerson, onAnswered, onPosted }: Props) {
  const { steer, networkForm, cancel } = useText();
  const [text, setText] = useState("");
  const [chosen, setKind] = useState<keyof typeof steer.kinds>("user");
  const [picked, setPicked] = useState<{ by: PersonId; over: PersonId } | null>(null);
  const by = picked?.over === shownPerson ? picked.by : shownPerson || (summary.people[0]?.id ?? "");
  const { name } = useAuthor();
  const kind = answering ? "user" : chosen;
  const add = useCommand("add_post", { onSuccess: () => refresh("list_runs", "open_run") });
  useKeys({ r: focusText });
  useEffect(() => {
    if (answering) focusText();
  }, [answering]);

  function send() {
    const posts: Record<typeof kind, NewPost> = {
      user: { text, kind: "user", author: name, reply_to: answering?.id },
      person: { text, kind: "post", by },
      news: { text, kind: "news" },
    };
    // A run that the user has paused stays paused.
    const wasFinished = summary.status === "finished";
    const onSuccess = (post: Post) => {
      setText("");
      onPosted(post);
      onAnswered();
      if (wasFinished) controls.resumeOn(null);
    };
    add.mutate({ run: summary.id, post: posts[kind] }, { onSuccess });
  }

  return (
    <SendBox
      name="say"
      placeholder={steer.placeholders[kind]}
      action={steer.send}
      text={text}
      busy={add.isPending}
      onText={setText}
      onSend={send}
    >
      <div className="row post-options">
        {answering ? (
          <>
            <span className="hint truncate">{steer.answering(answering.author, answering.reply ?? "")}</span>
            <IconButton icon={X} label={cancel} onClick={onAnswered} />
          </>
        ) : (
          <Segmented
            label={steer.postAs}
            value={kind}
            onValue={setKind}
            options={optionsOf(steer.kinds).filter(([kind]) => kind !== "person" || summary.mode === "network")}
          />
        )}
        {kind === "person" && (
          <PersonChoice
            name="say-by"
            aria-label={networkForm.by}
            people={summary.people}
            value={by}
            onValue={(by) => setPicked({ by, over: shownPerson })}
          />
        )}
        {kind === "user" && (
          <Input
            name="author"
            aria-label={steer.yourName}
            placeholder={steer.yourName}
            value={name}
            onValue={(name) => useAuthor.setState({ name })}
          />
        )}
      </div>
    </SendBox>
  );
}
