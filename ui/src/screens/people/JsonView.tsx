import { useEffect, useEffectEvent, useState } from "react";
import type { Parsed, Profile } from "../../api/generated";
import { call } from "../../api/transport";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import { useText } from "../../i18n";
import { translateMessages } from "../../i18n/errors";
import { keepOwnUndo } from "../../lib/keys";
import type { LayerProps } from "./form/Layer";
import { isSame, tidy } from "./profile";
import { keepUnparsed, useEditing } from "./store";

/** What was typed stays as it was typed, for as long as the profile is the one that it stands for. */
interface Typed {
  text: string;
  profile: Profile;
  remarks: { isError: boolean; text: string } | null;
}

export function JsonView({ cardKey, profile, onChange }: LayerProps & { cardKey: string }) {
  const { people: text } = useText();
  const kept = useEditing(({ unparsed }) => unparsed[cardKey]);
  const [typed, setTyped] = useState<Typed | null>(kept === undefined ? null : { text: kept, profile, remarks: null });
  const wasDiscarded = typed?.remarks?.isError && kept === undefined;
  if (wasDiscarded) setTyped(null);
  const current = typed && (typed.remarks?.isError || isSame(typed.profile, profile)) ? typed : null;

  const onParsed = useEffectEvent((text: string, result: Parsed | Error) => {
    keepUnparsed(cardKey, result instanceof Error ? text : undefined);
    if (result instanceof Error) {
      setTyped({ text, profile, remarks: { isError: true, text: result.message } });
      return;
    }
    const remarks = result.warnings.length > 0 ? { isError: false, text: translateMessages(result.warnings) } : null;
    setTyped({ text, profile: result.profile, remarks });
    if (!isSame(result.profile, profile)) onChange(result.profile);
  });
  const source = typed?.text;
  useEffect(() => {
    if (source === undefined) return;
    let isLatest = true;
    const parsed = call("parse_profile", { text: source }).catch((error: unknown) => error as Error);
    void parsed.then((result) => isLatest && onParsed(source, result));
    return () => {
      isLatest = false;
    };
  }, [source]);

  const discard = <Button onClick={() => keepUnparsed(cardKey, undefined)}>{text.discardJson}</Button>;
  return (
    <div className="json-view">
      <textarea
        className="input"
        name="json"
        aria-label={text.views.json}
        aria-invalid={current?.remarks?.isError}
        spellCheck={false}
        value={current?.text ?? JSON.stringify(tidy(profile), null, 2)}
        onChange={(event) => setTyped({ text: event.target.value, profile, remarks: current?.remarks ?? null })}
        onKeyDown={keepOwnUndo}
      />
      {current?.remarks ? (
        <Notice tone={current.remarks.isError ? "error" : "warning"} actions={current.remarks.isError && discard}>
          {current.remarks.text}
        </Notice>
      ) : (
        <p className="hint">{text.jsonHint}</p>
      )}
    </div>
  );
}
