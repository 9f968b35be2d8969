import { useEffect, useEffectEvent, useState } from "react";
import type { Parsed, Profile } from "../../api/generated";
import { call } from "../../api/transport";
import { Notice } from "../../components/Notice";
import { useText } from "../../i18n";
import { keepOwnUndo } from "../../lib/keys";
import type { LayerProps } from "./form/Layer";
import { isSame, tidy } from "./profile";

/** What was typed stays as it was typed, for as long as the profile is the one that it stands for. */
interface Typed {
  text: string;
  profile: Profile;
  remarks: { isError: boolean; text: string } | null;
}

export function JsonView({ profile, onChange }: LayerProps) {
  const { people: text } = useText();
  const [typed, setTyped] = useState<Typed | null>(null);
  const current = typed && (typed.remarks?.isError || isSame(typed.profile, profile)) ? typed : null;

  const onParsed = useEffectEvent((text: string, result: Parsed | Error) => {
    if (result instanceof Error) {
      setTyped({ text, profile, remarks: { isError: true, text: result.message } });
      return;
    }
    const remarks = result.warnings.length > 0 ? { isError: false, text: result.warnings.join("\n") } : null;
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
        <Notice tone={current.remarks.isError ? "error" : "warning"}>{current.remarks.text}</Notice>
      ) : (
        <p className="hint">{text.jsonHint}</p>
      )}
    </div>
  );
}
