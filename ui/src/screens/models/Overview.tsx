import type { Language, ModelRole, Models } from "../../api/generated";
import { useCommand } from "../../api/queries";
import { IN_BROWSER } from "../../api/transport";
import { Button } from "../../components/Button";
import { Field, Select } from "../../components/Field";
import { useLanguage, useText } from "../../i18n";
import { formatBytes } from "../../lib/format";
import { showModels } from "./actions";
import { ModelOptions } from "./ModelOptions";

const ROLES: ModelRole[] = ["actor", "judge"];

/** The machine, what suits it, and which models are in use. */
export function Overview({ models }: { models: Models }) {
  const t = useText();
  const { machine } = models;
  const choose = useCommand("choose_model", { onSuccess: showModels });
  const languages: Language[] = useLanguage() === "zh" ? ["zh", "en"] : ["en", "zh"];
  return (
    <div className="overview">
      <section className="card">
        <h2>{IN_BROWSER ? t.browser.machine : t.models.machine}</h2>
        <strong>{machine.device}</strong>
        <p className="hint">
          {t.models.memory(formatBytes(machine.memory_bytes), formatBytes(machine.cache_budget_bytes))}
        </p>
        {machine.fallback && <p className="hint overview-fallback">{machine.fallback}</p>}
      </section>
      <section className="card">
        <h2>{t.models.recommended}</h2>
        {languages.map((language) => {
          const name = models.models.find((model) => model.recommended_for.includes(language))?.name;
          return (
            <div key={language} className="row">
              <div className="grow">
                <p className="hint">{t.languages[language]}</p>
                <strong className="truncate">{name ?? t.models.noRecommendation}</strong>
              </div>
              {name === models.actor && <span className="chip chip-accent">{t.models.inUse}</span>}
              {name && name !== models.actor && (
                <Button aria-label={`${t.models.use} ${name}`} onClick={() => choose.mutate({ role: "actor", name })}>
                  {t.models.use}
                </Button>
              )}
            </div>
          );
        })}
      </section>
      <section className="card">
        {ROLES.map((role) => (
          <Field key={role} label={`${t.models.roles[role]} · ${t.models.roleHints[role]}`}>
            {(control) => (
              <Select
                {...control}
                name={role}
                value={models[role] ?? ""}
                onValue={(name) => choose.mutate({ role, name: name || null })}
              >
                {role === "judge" && <option value="">{t.models.sameAsActor}</option>}
                {models[role] !== null && models.models.every(({ name }) => name !== models[role]) && (
                  <option>{models[role]}</option>
                )}
                <ModelOptions models={models.models} />
              </Select>
            )}
          </Field>
        ))}
      </section>
    </div>
  );
}
