import { useState } from "react";
import { Field, Input, Select, TextArea } from "../../../components/Field";
import { useText } from "../../../i18n";

interface LinesProps {
  label: string;
  lines: string[];
  onLines: (lines: string[]) => void;
}

/** A list of short phrases, one on each line. */
export function LinesField({ label, lines, onLines }: LinesProps) {
  const t = useText();
  return (
    <Field label={label} hint={t.people.onePerLine}>
      {(control) => (
        <TextArea
          {...control}
          rows={2}
          value={lines.join("\n")}
          onValue={(text) => onLines(text ? text.split("\n") : [])}
        />
      )}
    </Field>
  );
}

interface WordProps {
  label: string;
  hint?: string;
  /** Each listed word and how it is shown. */
  words: Record<string, string>;
  value: string | undefined;
  onValue: (value: string | undefined) => void;
}

const OWN = "own phrase";

/** One of the listed words, a phrase of the user's own, or nothing. */
export function WordField({ label, hint, words, value, onValue }: WordProps) {
  const t = useText();
  const [choseOwn, setChoseOwn] = useState(false);
  const own = choseOwn || (value !== undefined && !Object.hasOwn(words, value));
  function choose(word: string) {
    setChoseOwn(word === OWN);
    if (word !== OWN) onValue(word || undefined);
  }
  function write(phrase: string) {
    setChoseOwn(true);
    onValue(phrase || undefined);
  }
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <>
          <Select {...control} value={own ? OWN : (value ?? "")} onValue={choose}>
            <option value="">{t.notSet}</option>
            {Object.entries(words).map(([word, shown]) => (
              <option key={word} value={word}>
                {shown}
              </option>
            ))}
            <option value={OWN}>{t.people.ownPhrase}</option>
          </Select>
          {own && <Input aria-label={`${label}: ${t.people.ownPhrase}`} value={value ?? ""} onValue={write} />}
        </>
      )}
    </Field>
  );
}
