import type { GroupShare } from "../../../api/generated";
import { useText } from "../../../i18n";
import { formatPercent } from "../../../lib/format";
import { attributeLabel, byAttribute } from "./groups";
import "./make-up.css";

/** For each attribute, its groups' counts and shares, and their weighted shares where weights change them. */
export function MakeUp({ groups }: { groups: GroupShare[] }) {
  const text = useText().people.panels;
  if (groups.length === 0) return <p className="hint">{text.noGroups}</p>;
  return (
    <div className="make-up">
      {byAttribute(groups).map(([by, shares]) => (
        <Shares key={by} by={by} shares={shares} />
      ))}
    </div>
  );
}

function Shares({ by, shares }: { by: string; shares: GroupShare[] }) {
  const t = useText();
  const text = t.people.panels;
  const isWeighted = shares.some(({ share, weighted_share: weighted }) => Math.abs(share - weighted) >= 0.005);
  return (
    <table data-by={by}>
      <thead>
        <tr>
          <th scope="col" title={by}>
            {attributeLabel(by, t)}
          </th>
          <th scope="col">{text.people}</th>
          <th scope="col">{text.share}</th>
          {isWeighted && <th scope="col">{text.weighted}</th>}
        </tr>
      </thead>
      <tbody>
        {shares.map(({ group, people, share, weighted_share: weighted }) => (
          <tr key={group} data-group={group}>
            <th scope="row" title={group}>
              <span className="truncate">{group}</span>
              <Bar share={share} isFaint={isWeighted} />
              {isWeighted && <Bar share={weighted} isFaint={false} />}
            </th>
            <td className="muted">{people}</td>
            <td className={isWeighted ? "muted" : undefined}>{formatPercent(share)}</td>
            {isWeighted && <td>{formatPercent(weighted)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Bar({ share, isFaint }: { share: number; isFaint: boolean }) {
  return (
    <div className="bar" data-faint={isFaint} aria-hidden>
      <span style={{ width: `${100 * share}%` }} />
    </div>
  );
}
