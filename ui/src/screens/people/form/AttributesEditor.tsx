import { useId, useState } from "react";
import { Input } from "../../../components/Field";
import { Rows } from "../../../components/Rows";
import { useText } from "../../../i18n";
import { attributeRows, attributesOf, attributeText, withKeys, type AttributeRow } from "../attributes";
import { patch } from "../profile";
import type { LayerProps } from "./Layer";

export function AttributesEditor({ profile, onChange }: LayerProps) {
  const text = useText().people.attributes;
  const suggestions = useId();
  const [typed, setTyped] = useState<AttributeRow[] | null>(null);
  const standFor = (rows: AttributeRow[]) => JSON.stringify(attributesOf(rows)) === JSON.stringify(profile.attributes);
  // What was typed gives way when the profile changes by other means, such as undo.
  const rows = typed && standFor(typed) ? typed : attributeRows(profile.attributes);

  function edit(edited: AttributeRow[]) {
    const next = withKeys(edited, text.unnamed);
    setTyped(next);
    if (!standFor(next)) onChange(patch(profile, { attributes: attributesOf(next) }));
  }

  return (
    <div className="field attributes" role="group" aria-label={text.title}>
      <span className="label">{text.title}</span>
      <p className="hint">{text.hint}</p>
      <Rows<AttributeRow>
        noun={text.noun}
        addLabel={text.add}
        rows={rows}
        blank={{ name: "", key: null, value: "" }}
        onRows={edit}
      >
        {(row, onRow, label) => (
          <>
            <div className="attribute">
              <Input
                name="attribute-name"
                aria-label={`${label}: ${text.name}`}
                placeholder={text.name}
                list={suggestions}
                value={row.name}
                onValue={(name) => onRow({ ...row, name })}
              />
              <Input
                name="attribute-value"
                aria-label={`${label}: ${text.value}`}
                placeholder={text.value}
                value={attributeText(row.value)}
                onValue={(value) => onRow({ ...row, value })}
              />
            </div>
            {row.key !== null && row.key.trim() !== row.name.trim() && (
              <p className="hint" role="status">
                {text.keptAs(row.key)}
              </p>
            )}
          </>
        )}
      </Rows>
      <datalist id={suggestions}>
        {text.suggestions
          .filter((suggestion) => rows.every(({ name }) => name !== suggestion))
          .map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
      </datalist>
    </div>
  );
}
