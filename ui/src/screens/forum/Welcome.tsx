import { useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { query, useCommand } from "../../api/queries";
import { Button } from "../../components/Button";
import { Logo } from "../../components/Logo";
import { Notice } from "../../components/Notice";
import { useLanguage, useText } from "../../i18n";
import { formatBytes } from "../../lib/format";
import { openComposer } from "../../state/place";
import { Warnings } from "./composer/Warnings";
import { showStarted } from "./started";

export function Welcome() {
  const { welcome } = useText().forum;
  const language = useLanguage();
  const { data: preflight, error: preflightError } = useQuery(query("preflight_example", { language }));
  const start = useCommand("start_example", { onSuccess: showStarted, showsError: true });
  const error = start.error ?? preflightError;

  return (
    <div className="welcome">
      <div className="welcome-body">
        <Logo size={64} />
        <h1>{welcome.title}</h1>
        <p className="welcome-lead">{welcome.lead}</p>
        <ol className="welcome-steps">
          {welcome.steps.map(({ title, text }) => (
            <li key={title}>
              <strong>{title}</strong>
              {text}
            </li>
          ))}
        </ol>
        <div className="row">
          <Button variant="primary" icon={Play} disabled={start.isPending} onClick={() => start.mutate({ language })}>
            {welcome.start}
          </Button>
          <Button onClick={openComposer}>{welcome.own}</Button>
        </div>
        <p className="welcome-note muted">
          {preflight?.remote === false &&
            (preflight.download_bytes > 0
              ? welcome.download(preflight.model, formatBytes(preflight.download_bytes))
              : welcome.ready(preflight.model))}
        </p>
        {preflight && <Warnings preflight={preflight} />}
        {error && <Notice tone="error">{error.message}</Notice>}
      </div>
    </div>
  );
}
