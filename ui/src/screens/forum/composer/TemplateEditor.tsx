import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { RotateCcw } from "lucide-react";
import { useState } from "react";
import type { Language, Templates } from "../../../api/generated";
import { query } from "../../../api/queries";
import { Button } from "../../../components/Button";
import { optionsOf } from "../../../components/Choice";
import { Dialog } from "../../../components/Dialog";
import { Notice } from "../../../components/Notice";
import { Pending } from "../../../components/Placeholder";
import { Segmented } from "../../../components/Segmented";
import { useLanguage, useText } from "../../../i18n";
import { useDebounced } from "../../../lib/useDebounced";
import { editedParts } from "./form";
import { builtInQuery, change } from "./store";

/** Edits the parts of the prompt. Only those that differ from the built-in ones are kept. */
export function TemplateEditor({ templates, onClose }: { templates: Templates; onClose: () => void }) {
  const t = useText();
  const builtIn = useQuery(builtInQuery);
  const [language, setLanguage] = useState<Language>(useLanguage());
  const [part, setPart] = useState<keyof typeof t.templates.parts>("speak");
  const check = useQuery({
    ...query("check_templates", { templates: useDebounced(templates, 300) }),
    placeholderData: keepPreviousData,
  });
  const original = builtIn.data?.[language]?.[part] ?? "";
  const edited = templates[language]?.[part];
  const write = (source: string) =>
    change({
      templates: editedParts(
        { ...templates, [language]: { ...templates[language], [part]: source } },
        builtIn.data ?? {},
      ),
    });

  return (
    <Dialog title={t.templates.title} description={t.templates.lead} wide onClose={onClose}>
      {builtIn.data ? (
        <div className="templates">
          <div className="template-parts">
            <Segmented
              label={t.shell.language}
              value={language}
              onValue={setLanguage}
              options={optionsOf(t.languages)}
            />
            {optionsOf(t.templates.parts).map(([name]) => (
              <button
                key={name}
                type="button"
                data-part={name}
                aria-current={name === part}
                onClick={() => setPart(name)}
              >
                <code className="grow">{name}</code>
                {templates[language]?.[name] !== undefined && (
                  <span className="chip chip-accent">{t.templates.edited}</span>
                )}
              </button>
            ))}
          </div>
          <div className="field">
            <label htmlFor="template">{t.templates.parts[part]}</label>
            <textarea
              id="template"
              name="template"
              className="input"
              spellCheck={false}
              value={edited ?? original}
              onChange={(event) => write(event.target.value)}
            />
          </div>
        </div>
      ) : (
        <Pending query={builtIn} />
      )}
      {check.error && <Notice tone="error">{check.error.message}</Notice>}
      <div className="dialog-actions">
        <Button icon={RotateCcw} disabled={edited === undefined} onClick={() => write(original)}>
          {t.templates.reset}
        </Button>
        <Button variant="primary" onClick={onClose}>
          {t.templates.done}
        </Button>
      </div>
    </Dialog>
  );
}
