import type { Preflight } from "../../../api/generated";
import { Button } from "../../../components/Button";
import { Notice } from "../../../components/Notice";
import { useText } from "../../../i18n";
import { formatAbout } from "../../../lib/format";

export function Warnings({ preflight, onSwitch }: { preflight: Preflight; onSwitch?: (model: string) => void }) {
  const { composer, languages, web } = useText();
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
      {preflight.search && (
        <Notice tone="warning">
          <strong>{web.willSend(preflight.search.address)}</strong>
          {/* eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it may scroll, and the keyboard must reach it then */}
          <ul className="web-queries" tabIndex={0} aria-label={web.queries}>
            {preflight.search.queries.map((query) => (
              <li key={query} className="quote" dir="auto">
                {query}
              </li>
            ))}
          </ul>
          <p>{web.willFetch}</p>
        </Notice>
      )}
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
