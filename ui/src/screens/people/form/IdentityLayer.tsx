import type { Identity } from "../../../api/generated";
import { Field, Select, TextArea, TextField } from "../../../components/Field";
import { useText } from "../../../i18n";
import { saveSoon } from "../autosave";
import { MAX_AGE, patchLayer } from "../profile";
import { AttributesEditor } from "./AttributesEditor";
import { LinesField } from "./fields";
import { Layer, type LayerProps } from "./Layer";

export function IdentityLayer({ profile, onChange, mistakes }: LayerProps & { mistakes: ("name" | "age")[] }) {
  const t = useText();
  const identity = profile.core_identity;
  const set = (changes: Partial<Identity>) => onChange(patchLayer(profile, "core_identity", changes));
  const language = identity.language ?? "";
  return (
    <Layer title={t.people.identity} hint={t.people.identityHint}>
      <div className="fields">
        <TextField
          label={t.people.name}
          error={mistakes.includes("name") && t.people.nameNeeded}
          name="name"
          required
          onBlur={saveSoon}
          value={identity.name}
          onValue={(name) => set({ name })}
        />
        <TextField
          label={t.people.age}
          error={mistakes.includes("age") && t.wholeNumber(0, MAX_AGE)}
          name="age"
          type="number"
          min={0}
          max={MAX_AGE}
          value={String(identity.age ?? "")}
          onValue={(age) => set({ age: age === "" ? undefined : Number(age) })}
        />
        {(["occupation", "region"] as const).map((field) => (
          <TextField
            key={field}
            label={t.people[field]}
            name={field}
            value={identity[field] ?? ""}
            onValue={(text) => set({ [field]: text || undefined })}
          />
        ))}
        <LinesField label={t.people.interests} lines={identity.interests} onLines={(interests) => set({ interests })} />
        <Field label={t.people.language}>
          {(control) => (
            <Select {...control} value={language} onValue={(next) => set({ language: next || undefined })}>
              <option value="">{t.people.postsLanguage}</option>
              <option value="en">{t.languages.en}</option>
              <option value="zh">{t.languages.zh}</option>
              {!["", "en", "zh"].includes(language) && <option>{language}</option>}
            </Select>
          )}
        </Field>
      </div>
      <Field label={t.people.about}>
        {(control) => (
          <TextArea
            {...control}
            name="about"
            value={identity.about ?? ""}
            onValue={(about) => set({ about: about || undefined })}
          />
        )}
      </Field>
      <AttributesEditor profile={profile} onChange={onChange} />
    </Layer>
  );
}
