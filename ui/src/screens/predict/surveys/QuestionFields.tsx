import { Choice, optionsOf } from "../../../components/Choice";
import { Field, TextArea, TextField } from "../../../components/Field";
import { useLanguage, useText } from "../../../i18n";
import type { QuestionDraft } from "./draft";
import { PRESETS } from "./presets";

interface Props {
  label: string;
  question: QuestionDraft;
  onQuestion: (question: QuestionDraft) => void;
}

export function QuestionFields({ label, question, onQuestion }: Props) {
  const { survey: text, languages } = useText();
  const { id, type, options } = question;
  const change = (part: Partial<QuestionDraft>) => onQuestion({ ...question, ...part });
  const own = useLanguage();
  const presets = [own, own === "en" ? ("zh" as const) : ("en" as const)].flatMap((language) =>
    optionsOf(text.presets).map(([preset, name]) => ({
      key: `${preset}-${language}`,
      name: language === own ? name : `${name} · ${languages[language]}`,
      lines: PRESETS[preset][language].join("\n"),
    })),
  );
  return (
    <div className="question-fields" role="group" aria-label={label}>
      <TextArea
        name={`text-${id}`}
        aria-label={label}
        placeholder={text.questionPlaceholder}
        value={question.text}
        onValue={(text) => change({ text })}
      />
      <div className="fields fields-three">
        <Choice
          name={`type-${id}`}
          label={text.kind}
          value={type}
          options={optionsOf(text.kinds)}
          onValue={(type) => change({ type })}
        />
        <TextField name="question-id" label={text.id} spellCheck={false} value={id} onValue={(id) => change({ id })} />
        {type !== "open" && (
          <Choice
            name={`preset-${id}`}
            label={text.preset}
            value={presets.find(({ lines }) => lines === options)?.key ?? ""}
            options={[["", text.choosePreset], ...presets.map(({ key, name }) => [key, name] as const)]}
            onValue={(chosen) => change({ options: presets.find(({ key }) => key === chosen)?.lines ?? options })}
          />
        )}
      </div>
      {type !== "open" && (
        <Field label={text.options}>
          {(control) => (
            <TextArea
              {...control}
              name={`options-${id}`}
              rows={2}
              value={options}
              onValue={(options) => change({ options })}
            />
          )}
        </Field>
      )}
    </div>
  );
}
