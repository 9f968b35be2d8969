import { X } from "lucide-react";
import { useEffect, useState } from "react";
import type { NewPost, RunSummary, Turn } from "../../../api/generated";
import { refresh, useCommand } from "../../../api/queries";
import { IconButton } from "../../../components/Button";
import { Input } from "../../../components/Field";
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
  onAnswered: () => void;
}

/** Posts in the run as the user, or breaks news in it. */
export function PostBox({ summary, controls, answering, onAnswered }: Props) {
  const { steer, cancel } = useText();
  const [text, setText] = useState("");
  const [chosen, setKind] = useState<"user" | "news">("user");
  const { name } = useAuthor();
  const kind = answering ? "user" : chosen;
  const add = useCommand("add_post", { onSuccess: () => refresh("list_runs", "open_run") });
  useKeys({ r: focusText });
  useEffect(() => {
    if (answering) focusText();
  }, [answering]);

  function send() {
    const post: NewPost = kind === "news" ? { text, kind } : { text, kind, author: name, reply_to: answering?.id };
    // A run that the user has paused stays paused.
    const wasFinished = summary.status === "finished";
    const onSuccess = () => {
      setText("");
      onAnswered();
      if (wasFinished) controls.resumeOn(null);
    };
    add.mutate({ run: summary.id, post }, { onSuccess });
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
            options={[
              ["user", steer.kinds.user],
              ["news", steer.kinds.news],
            ]}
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
