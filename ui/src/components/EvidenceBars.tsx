import type { Evidence } from "../api/generated";
import { useText } from "../i18n";
import { formatSigned } from "../lib/format";
import { LeanBar } from "./LeanBar";

const SOURCES = ["prior", "traits", "outlook", "values", "model", "habit", "history", "mood", "peers"] as const;
const MOST_LOG_ODDS = 3.5;
/** The least log-odds for each word. They move an even chance to about 82%, 62% and 52%. */
const STRENGTHS = [
  ["strong", 1.5],
  ["moderate", 0.5],
  ["slight", 0.1],
] as const;

/** Which way each part of the evidence points, and how far. Parts that the person lacks are left out. */
export function EvidenceBars({ evidence }: { evidence: Evidence }) {
  const { turn } = useText();
  return (
    <dl className="facts evidence">
      {SOURCES.map((source) => {
        const logOdds = evidence[source];
        return logOdds !== null && <EvidenceBar key={source} name={turn.sources[source]} logOdds={logOdds} />;
      })}
    </dl>
  );
}

/** One row of a `facts` list. */
export function EvidenceBar({ name, logOdds }: { name: string; logOdds: number }) {
  const { pulls } = useText().turn;
  const strength = STRENGTHS.find(([, least]) => Math.abs(logOdds) >= least)?.[0];
  return (
    <div className="evidence-bar">
      <dt>{name}</dt>
      <dd title={pulls.logOdds(formatSigned(logOdds))}>
        {strength ? pulls[logOdds > 0 ? "agree" : "disagree"][strength] : pulls.none}
        <LeanBar value={logOdds} most={MOST_LOG_ODDS} />
      </dd>
    </div>
  );
}
