import type { Assessed, Judgement, FailureMode, Metric, Origin } from "../../api/generated";
import { Avatar } from "../../components/Avatar";
import { optionsOf } from "../../components/Choice";
import { useText } from "../../i18n";
import { translateMessage } from "../../i18n/errors";
import { formatDecimal } from "../../lib/format";
import { openRun } from "../../state/place";

const JUDGED: Metric[] = ["overall", "consistency", "relevance", "naturalness"];

/** A reply, with what one metric or one lapse found in it. */
export function ReplyCard({ reply, metric, lapse }: { reply: Assessed; metric?: Metric; lapse?: FailureMode }) {
  const { evaluate, desk } = useText();
  const [reading, finding] = [metric && reply.readings[metric], reply.findings.find((found) => found.lapse === lapse)];
  return (
    <article className="assessed">
      <header className="row">
        <Avatar person={reply.person} name={reply.author} size="small" />
        <strong className="truncate">{reply.author}</strong>
        <button
          type="button"
          className="link hint"
          title={evaluate.openTurn}
          onClick={() => openRun(reply.run, reply.turn)}
        >
          {reply.run} {reply.turn}
        </button>
        <span className="grow" />
        {reading && reading.control !== null && (
          <span className="hint">
            {evaluate.control} {formatDecimal(reading.control)}
          </span>
        )}
        {reading && <span className="chip chip-accent">{formatDecimal(reading.value)}</span>}
      </header>
      {finding?.evidence !== reply.message && (
        <p className="hint clamp">
          <strong>{desk.post}</strong> {reply.message}
        </p>
      )}
      <p className="prose">{reply.reply}</p>
      {finding && (
        <p className="quote">
          <strong>{evaluate.evidence[finding.lapse]}</strong> {finding.evidence}
        </p>
      )}
      {metric === "similarity" && reply.ideal && (
        <p className="quote">
          <OriginChip origin={reply.ideal.origin} /> {reply.ideal.text}
        </p>
      )}
      {metric && JUDGED.includes(metric) && reply.judgement && <Reasons judgement={reply.judgement} />}
    </article>
  );
}

export function Reasons({ judgement }: { judgement: Judgement }) {
  const { evaluate } = useText();
  return (
    <ul className="reasons hint">
      {optionsOf(evaluate.aspects).map(([aspect, name]) => (
        <li key={aspect}>
          <strong>
            {name} {judgement[aspect]?.toFixed(1) ?? "–"}
          </strong>{" "}
          {judgement.reasons[aspect]}
        </li>
      ))}
      {judgement.error && <li className="field-error">{translateMessage(judgement.error)}</li>}
    </ul>
  );
}

export function OriginChip({ origin }: { origin: Origin }) {
  const { origins } = useText().evaluate.references;
  if (origin.kind === "typed") return <span className="chip">{origins.typed}</span>;
  if (origin.kind === "imported") return <span className="chip chip-good">{origins.imported(origin.source)}</span>;
  return <span className="chip chip-warning">{origins.model(origin.model)}</span>;
}
