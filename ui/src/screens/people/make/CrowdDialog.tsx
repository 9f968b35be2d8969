import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Language, Recipe } from "../../../api/generated";
import { query, refresh } from "../../../api/queries";
import { call } from "../../../api/transport";
import { Button } from "../../../components/Button";
import { Dialog } from "../../../components/Dialog";
import { Input } from "../../../components/Field";
import { Pending } from "../../../components/Placeholder";
import { Segmented } from "../../../components/Segmented";
import { useLanguage, useText } from "../../../i18n";
import { useDebounced } from "../../../lib/useDebounced";
import { labStore } from "../../../state/labStore";
import { notify } from "../../../state/toasts";
import { unusedName } from "../panels/names";
import { openPanel } from "../panels/store";
import { usePanels } from "../panels/usePanels";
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
  const panels = usePanels().data ?? [];
  const [typedPanel, setTypedPanel] = useState<string | null>(null);
  const panel = typedPanel ?? unusedName(t.people.panels.crowdName, panels);
  const add = useMutation({
    mutationFn: async (recipe: Recipe) => {
      const { people, ids } = await call("add_crowd", { recipe });
      const joined = panel.trim() === "" ? [] : [await call("join_panel", { name: panel, people: ids })];
      return [t.people.added(people.length), ...joined.map(({ name }) => t.people.panels.joined(name))];
    },
    onSuccess: (news) => {
      notify("done", news.join(" "));
      openPanel(null);
      closeMaker();
    },
    onSettled: () => refresh("list_people", "list_panels"),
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
        <label className="row crowd-panel" title={t.people.panels.joinHint}>
          <span className="label">{t.people.panels.one}</span>
          <Input name="panel" placeholder={t.people.panels.noPanel} value={panel} onValue={setTypedPanel} />
        </label>
        <Button disabled={!own} onClick={() => useRecipes.setState({ [language]: undefined })}>
          {text.reset}
        </Button>
        <Button variant="primary" disabled={!recipe || add.isPending} onClick={() => recipe && add.mutate(recipe)}>
          {add.isPending ? t.people.saving : text.add(recipe?.size ?? 0)}
        </Button>
      </div>
    </Dialog>
  );
}
