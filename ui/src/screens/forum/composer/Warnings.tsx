import type { Preflight } from "../../../api/generated";
import { Button } from "../../../components/Button";
import { Notice } from "../../../components/Notice";
import { useText } from "../../../i18n";
import { formatAbout } from "../../../lib/format";

export function Warnings({ preflight, onSwitch }: { preflight: Preflight; onSwitch?: (model: string) => void }) {
  const { composer, languages } = useText();
  return (
    <>
      {preflight.warnings.map((warning) => {
        if (warning.kind !== "language") {
          return (
            <Notice key={warning.kind} tone="warning">
              {warning.kind === "long_post" ? composer.longPost(warning.kept_characters) : composer.otherLanguage}
            </Notice>
          );
        }
        const { suggestion } = warning;
        const remedy = onSwitch && suggestion && (
          <Button onClick={() => onSwitch(suggestion)}>{composer.switchTo(suggestion)}</Button>
        );
        return (
          <Notice key={`${warning.kind} ${warning.language}`} tone="warning" actions={remedy}>
            {composer.cannotWrite(warning.model, languages[warning.language])}
          </Notice>
        );
      })}
      {preflight.remote && (
        <Notice tone="warning">
          <strong>
            {composer.tokens(formatAbout(preflight.prompt_tokens), formatAbout(preflight.completion_tokens))}
          </strong>
          <p>{composer.remote(preflight.model)}</p>
        </Notice>
      )}
    </>
  );
}
