import { useState, type ComponentProps } from "react";
import type { AgeBand, AttributeShare, Issue, Recipe, Region } from "../../../api/generated";
import { Field, Input, TextArea } from "../../../components/Field";
import { Rows } from "../../../components/Rows";
import { Slider } from "../../../components/Slider";
import { useText } from "../../../i18n";
import { MAX_SEED } from "../../forum/composer/form";

export function RecipeForm({ recipe, onRecipe }: { recipe: Recipe; onRecipe: (recipe: Recipe) => void }) {
  const t = useText();
  const text = t.studio.crowd;
  const set = (changes: Partial<Recipe>) => onRecipe({ ...recipe, ...changes });
  return (
    <>
      <div className="crowd-numbers">
        {(["size", "values_each", "seed"] as const).map((field) => (
          <Field key={field} label={text.numbers[field]}>
            {(control) => (
              <Count {...control} name={field} count={recipe[field]} onCount={(count) => set({ [field]: count })} />
            )}
          </Field>
        ))}
      </div>
      <div className="field">
        <Slider
          label={text.polarisation}
          value={recipe.polarisation}
          onValue={(polarisation) => set({ polarisation })}
        />
        <p className="hint">{text.polarisationHint}</p>
      </div>
      <div className="field">
        <span className="label">{text.ages}</span>
        <Rows<AgeBand>
          noun={text.band}
          addLabel={text.addBand}
          rows={recipe.ages}
          blank={{ from: 18, to: 80, weight: 10 }}
          onRows={(ages) => set({ ages })}
        >
          {(band, onBand, label) => (
            <div className="crowd-numbers">
              {(["from", "to", "weight"] as const).map((field) => (
                <Count
                  key={field}
                  aria-label={`${label}: ${text.parts[field]}`}
                  count={band[field]}
                  onCount={(count) => onBand({ ...band, [field]: count })}
                />
              ))}
            </div>
          )}
        </Rows>
      </div>
      <div className="field">
        <span className="label">{text.regions}</span>
        <Rows<Region>
          noun={text.region}
          addLabel={text.addRegion}
          rows={recipe.regions}
          blank={{ name: "", weight: 1 }}
          onRows={(regions) => set({ regions })}
        >
          {(region, onRegion, label) => (
            <div className="crowd-region">
              <Input aria-label={label} value={region.name} onValue={(name) => onRegion({ ...region, name })} />
              <Count
                aria-label={`${label}: ${text.parts.weight}`}
                count={region.weight}
                onCount={(weight) => onRegion({ ...region, weight })}
              />
            </div>
          )}
        </Rows>
      </div>
      <div className="field">
        <span className="label">{text.attributes}</span>
        <p className="hint">{text.attributesHint}</p>
        <Rows<AttributeShare>
          noun={t.people.attributes.noun}
          addLabel={text.addAttribute}
          rows={recipe.attributes}
          blank={{ name: recipe.attributes.at(-1)?.name ?? "", value: "", weight: 1 }}
          onRows={(attributes) => set({ attributes })}
        >
          {(share, onShare, label) => (
            <div className="crowd-numbers">
              {(["name", "value"] as const).map((field) => (
                <Input
                  key={field}
                  aria-label={`${label}: ${t.people.attributes[field]}`}
                  placeholder={t.people.attributes[field]}
                  value={share[field]}
                  onValue={(typed) => onShare({ ...share, [field]: typed })}
                />
              ))}
              <Count
                aria-label={`${label}: ${text.parts.weight}`}
                count={share.weight}
                onCount={(weight) => onShare({ ...share, weight })}
              />
            </div>
          )}
        </Rows>
      </div>
      <div className="field">
        <span className="label">{text.issues}</span>
        <Rows<Issue>
          noun={text.issue}
          addLabel={text.addIssue}
          rows={recipe.issues}
          blank={{ pro: "", con: "", share: 0.5 }}
          onRows={(issues) => set({ issues })}
        >
          {(issue, onIssue, label) => (
            <div className="field" role="group" aria-label={label}>
              {(["pro", "con"] as const).map((side) => (
                <TextArea
                  key={side}
                  aria-label={text.parts[side]}
                  placeholder={text.parts[side]}
                  value={issue[side]}
                  onValue={(value) => onIssue({ ...issue, [side]: value })}
                />
              ))}
              <Slider label={text.share} value={issue.share} onValue={(share) => onIssue({ ...issue, share })} />
            </div>
          )}
        </Rows>
      </div>
    </>
  );
}

interface CountProps extends Omit<ComponentProps<typeof Input>, "value" | "onValue"> {
  count: number;
  onCount: (count: number) => void;
}

/** A whole number that may be emptied on the way to another. */
function Count({ count, onCount, ...input }: CountProps) {
  const [isEmpty, setEmpty] = useState(false);
  function type(typed: string) {
    setEmpty(typed === "");
    onCount(Math.min(MAX_SEED, Math.max(0, Math.round(Number(typed)))));
  }
  return <Input type="number" min={0} value={isEmpty && count === 0 ? "" : String(count)} onValue={type} {...input} />;
}
