import { createContext, useContext, useState } from "react";
import type { Post, PostId, Turn, TurnId } from "../../../api/generated";
import { useText } from "../../../i18n";
import { ClaimDialog } from "../fork/ClaimDialog";
import { isReworded } from "../posts";

/** The first turn that read a post, and the latest, which in a branch may have another claim. */
export interface Reading {
  first: TurnId;
  latest: Turn;
}

export const Readings = createContext(new Map<PostId, Reading>());

export function readingsIn(turns: Turn[]): Map<PostId, Reading> {
  const readings = new Map<PostId, Reading>();
  for (const turn of turns) {
    if (turn.cue !== "nothing")
      readings.set(turn.post, { first: readings.get(turn.post)?.first ?? turn.id, latest: turn });
  }
  return readings;
}

/** What people take sides on, once somebody has read the post. */
export function Claim({ post }: { post: Post }) {
  const { claim: text } = useText();
  const reading = useContext(Readings).get(post.id);
  const [correcting, setCorrecting] = useState(false);
  if (!reading) return null;
  const { sides, claim } = reading.latest;
  const reworded = isReworded(claim, post);
  return (
    <div className="claim hint" data-sides={sides}>
      {sides === "none" ? text.none : reworded ? text.leads[sides] : text.asItStands}{" "}
      {reworded && <q dir="auto">{claim}</q>}{" "}
      <button type="button" className="link" onClick={() => setCorrecting(true)}>
        {text.correct}
      </button>
      {correcting && (
        <ClaimDialog post={post} first={reading.first} latest={reading.latest} onClose={() => setCorrecting(false)} />
      )}
    </div>
  );
}
