import { useQuery } from "@tanstack/react-query";
import { Copy } from "lucide-react";
import type { Call, RunId, TurnId } from "../../../api/generated";
import { query } from "../../../api/queries";
import { Button } from "../../../components/Button";
import { Pending } from "../../../components/Placeholder";
import { useText } from "../../../i18n";
import { copy } from "../../../lib/clipboard";

export function Calls({ run, turn }: { run: RunId; turn: TurnId }) {
  const t = useText();
  const calls = useQuery({ ...query("turn_calls", { run, turn }), staleTime: Infinity });
  if (!calls.data) return <Pending query={calls} />;
  if (calls.data.length === 0) return <p className="muted">{t.turn.noCalls}</p>;
  return (
    <div>
      {calls.data.map((call, index) => (
        <CallDetails key={index} call={call} />
      ))}
    </div>
  );
}

function CallDetails({ call }: { call: Call }) {
  const t = useText();
  const prompt = () => call.rendered ?? JSON.stringify(call.messages, null, 2);
  return (
    <details className="call" data-step={call.step}>
      <summary>
        {t.turn.steps[call.step]}
        <span className="hint truncate grow">{call.output}</span>
      </summary>
      <div className="row spread">
        <span className="hint">{call.rendered === null ? t.turn.messages : t.turn.rendered}</span>
        <Button variant="quiet" icon={Copy} onClick={() => void copy(prompt(), t)}>
          {t.copy}
        </Button>
      </div>
      {call.rendered === null ? (
        call.messages.map(({ role, content }, index) => (
          <pre key={index} className="prompt">
            <strong>{t.turn.roles[role]}</strong>
            {content}
          </pre>
        ))
      ) : (
        <pre className="prompt">{call.rendered}</pre>
      )}
      <p className="hint">{t.turn.output}</p>
      <pre>{call.output}</pre>
    </details>
  );
}
