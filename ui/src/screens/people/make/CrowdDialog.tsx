import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Language, Recipe } from "../../../api/generated";
import { query, refresh, useCommand } from "../../../api/queries";
import { call } from "../../../api/transport";
import { Button } from "../../../components/Button";
import { Dialog } from "../../../components/Dialog";
import { Pending } from "../../../components/Placeholder";
import { Segmented } from "../../../components/Segmented";
import { useLanguage, useText } from "../../../i18n";
import { useDebounced } from "../../../lib/useDebounced";
import { labStore } from "../../../state/labStore";
import { notify } from "../../../state/toasts";
import { VarietyMap } from "../VarietyMap";
import { RecipeForm } from "./RecipeForm";
import { closeMaker } from "./store";

/** The recipe as the user last left it, for each language. */
const useRecipes = labStore<Partial<Record<Language, Recipe>>>("crowd", {}, (kept) =>
  // An earlier release kept recipes without attributes.
  Object.fromEntries(
    Object.entries(kept).map(([language, recipe]) => [language, { attributes: [], ...(recipe as Partial<Recipe>) }]),
  ),
);

export function CrowdDialog() {
  const t = useText();
  const text = t.studio.crowd;
  const [language, setLanguage] = useState(useLanguage());
  const standard = useQuery(query("standard_crowd", { language }));
  const own = useRecipes((recipes) => recipes[language]);
  const recipe = own ?? standard.data;
  const mapped = useDebounced(recipe, 300);
  const add = useCommand("add_crowd", {
    onSuccess: ({ people }) => {
      notify("done", t.people.added(people.length));
      refresh("list_people");
      closeMaker();
    },
  });

  return (
    <Dialog title={text.title} wide="full" onClose={closeMaker}>
      <div className="dialog-columns crowd">
        <div className="dialog-scroll">
          <Segmented
            label={t.shell.language}
            value={language}
            onValue={setLanguage}
            options={(["en", "zh"] as const).map((value) => [value, t.languages[value]])}
          />
          {recipe ? (
            <RecipeForm recipe={recipe} onRecipe={(next) => useRecipes.setState({ [language]: next })} />
          ) : (
            <Pending query={standard} />
          )}
        </div>
        {/* eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, and holds nothing else to focus. */}
        <div className="dialog-scroll" tabIndex={0}>
          {mapped && <VarietyMap subject={mapped} draw={(options) => call("map_crowd", { recipe: mapped, options })} />}
        </div>
      </div>
      <div className="dialog-actions">
        <span className="hint grow">{text.hint}</span>
        <Button disabled={!own} onClick={() => useRecipes.setState({ [language]: undefined })}>
          {text.reset}
        </Button>
        <Button variant="primary" disabled={!recipe || add.isPending} onClick={() => recipe && add.mutate({ recipe })}>
          {add.isPending ? t.people.saving : text.add(recipe?.size ?? 0)}
        </Button>
      </div>
    </Dialog>
  );
}
