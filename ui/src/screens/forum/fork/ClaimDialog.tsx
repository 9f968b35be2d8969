import { useState } from "react";
import type { Post, Turn, TurnId } from "../../../api/generated";
import { useCommand } from "../../../api/queries";
import { Field, TextArea } from "../../../components/Field";
import { FormDialog } from "../../../components/FormDialog";
import { Segmented } from "../../../components/Segmented";
import { optionsOf } from "../../../components/Choice";
import { useText } from "../../../i18n";
import { showStarted } from "../started";

interface Props {
  post: Post;
  first: TurnId;
  latest: Turn;
  onClose: () => void;
}

/** A run's log is never rewritten, so a correction plays the thread again as a branch. */
export function ClaimDialog({ post, first, latest, onClose }: Props) {
  const { claim: text } = useText();
  const [sides, setSides] = useState(latest.sides);
  const [claim, setClaim] = useState(latest.claim ?? post.text);
  const fork = useCommand("fork_run", { showsError: true, onSuccess: ({ branch }) => showStarted(branch) });
  const corrected = sides === "none" ? null : claim.trim();

  function submit() {
    const change = { kind: "claim", post: post.id, sides, text: corrected } as const;
    fork.mutate({ run: latest.run, options: { turn: first, change, controls: 0 } });
  }

  return (
    <FormDialog
      title={text.title}
      description={text.lead}
      action={text.replay}
      status={fork}
      isReady={corrected !== "" && (sides !== latest.sides || corrected !== latest.claim)}
      onSubmit={submit}
      onClose={onClose}
    >
      <Segmented label={text.sides} value={sides} onValue={setSides} options={optionsOf(text.kinds)} />
      {sides !== "none" && (
        <Field label={text.statements[sides]}>
          {(control) => <TextArea {...control} name="claim" rows={2} value={claim} onValue={setClaim} />}
        </Field>
      )}
    </FormDialog>
  );
}
