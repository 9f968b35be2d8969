import { useQuery } from "@tanstack/react-query";
import { Link } from "lucide-react";
import { useState } from "react";
import type { StudyId } from "../../api/generated";
import { query, refresh, useCommand } from "../../api/queries";
import { IN_BROWSER } from "../../api/transport";
import { Button } from "../../components/Button";
import { Confirm } from "../../components/Dialog";
import { Notice } from "../../components/Notice";
import { useLanguage, useText } from "../../i18n";
import { formatWhen } from "../../lib/format";
import { NewLink } from "./NewLink";
import { useServerRatings } from "./useServerRatings";

export function RaterLinks({ study }: { study: StudyId }) {
  const { raterLinks: text } = useText();
  const language = useLanguage();
  const { data: links = [], error } = useQuery(query("list_rater_links", { study }));
  const [isAdding, setAdding] = useState(false);
  const [withdrawing, setWithdrawing] = useState<string | null>(null);
  const withdraw = useCommand("withdraw_rater_link", { onSuccess: () => refresh("list_rater_links") });
  useServerRatings(!IN_BROWSER && links.length > 0);
  return (
    <section className="card rater-links">
      <header className="row">
        <h3 className="grow">{text.title}</h3>
        <Button icon={Link} onClick={() => setAdding(true)}>
          {text.add}
        </Button>
      </header>
      <p className="muted">
        {text.lead} {!IN_BROWSER && text.needsServer}
      </p>
      {error && <Notice tone="error">{error.message}</Notice>}
      {links.map(({ rater, created }) => (
        <div key={rater} className="row rater-link">
          <strong className="truncate">{rater}</strong>
          <time className="hint grow" dateTime={created}>
            {text.made(formatWhen(created, language))}
          </time>
          <Button variant="quiet" aria-label={text.withdrawFrom(rater)} onClick={() => setWithdrawing(rater)}>
            {text.withdraw}
          </Button>
        </div>
      ))}
      {isAdding && <NewLink study={study} linked={links.map(({ rater }) => rater)} onClose={() => setAdding(false)} />}
      {withdrawing !== null && (
        <Confirm
          title={text.withdrawFrom(withdrawing)}
          text={text.withdrawText}
          action={text.withdraw}
          onConfirm={() => withdraw.mutate({ study, rater: withdrawing })}
          onClose={() => setWithdrawing(null)}
        />
      )}
    </section>
  );
}
