import { MessageSquare } from "lucide-react";
import type { Audience, Prediction } from "../../../api/generated";
import { useCommand } from "../../../api/queries";
import { Avatar } from "../../../components/Avatar";
import { Button } from "../../../components/Button";
import { optionsOf } from "../../../components/Choice";
import { EvidenceBar, EvidenceBars } from "../../../components/EvidenceBars";
import { Part, SidePanel } from "../../../components/SidePanel";
import { useText } from "../../../i18n";
import { Faults, StanceChip } from "../../forum/Chips";
import { Chances } from "./Chances";
import { letterOf } from "./letters";

interface Props {
  audience: Audience;
  /** One person's, for each wording. */
  predictions: Prediction[];
  onClose: () => void;
}

export function Evidence({ audience, predictions, onClose }: Props) {
  const { predict } = useText();
  const { person = "", name = "", history = 0 } = predictions[0] ?? {};
  const heading = (
    <>
      <Avatar person={person} name={name} size="small" />
      <h2 className="grow truncate">{name}</h2>
      <span className="hint">{predict.history(history)}</span>
    </>
  );
  return (
    <SidePanel label={name} heading={heading} onClose={onClose}>
      {predictions.map((prediction, wording) => (
        <OnPost key={wording} audience={audience} letter={letterOf(wording)} prediction={prediction} />
      ))}
    </SidePanel>
  );
}

function OnPost({ audience, letter, prediction }: { audience: Audience; letter: string; prediction: Prediction }) {
  const { predict } = useText();
  const { person, post, clues, profile, evidence, precedents } = prediction;
  const write = useCommand("predict_replies");
  const turn = write.data?.[0];
  const alone: Audience =
    audience.kind === "voters" ? { ...audience, people: [person] } : { kind: "people", people: [person] };
  const amounts = [
    ...optionsOf(predict.clues).map(([clue, label]) => [label, clues[clue]] as const),
    [predict.profile, evidence ? null : profile] as const,
  ].flatMap(([name, logOdds]) => (typeof logOdds === "number" ? [{ name, logOdds }] : []));
  return (
    <Part title={`${letter} · ${post}`}>
      <div className="dialog-form">
        <Chances prediction={prediction} />
        {amounts.length > 0 && (
          <dl className="facts evidence">
            {amounts.map((amount) => (
              <EvidenceBar key={amount.name} {...amount} />
            ))}
          </dl>
        )}
        {evidence && <EvidenceBars evidence={evidence} />}
        {precedents.map(({ text, agreed, is_own }, index) => (
          <p key={index} className="quote precedent">
            {is_own ? (
              <span className="chip chip-accent">{predict.wrote}</span>
            ) : (
              <StanceChip stance={agreed ? "agree" : "disagree"} />
            )}{" "}
            {text}
          </p>
        ))}
        {turn ? (
          <div className="card predicted-reply">
            <span className="hint">{predict.simulated(turn.model)}</span>
            <p className="prose">{turn.reply}</p>
            <Faults turn={turn} />
          </div>
        ) : (
          <Button
            icon={MessageSquare}
            disabled={write.isPending}
            onClick={() => write.mutate({ posts: [post], audience: alone })}
          >
            {write.isPending ? predict.writing : predict.write}
          </Button>
        )}
      </div>
    </Part>
  );
}
