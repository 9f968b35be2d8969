import { useQuery } from "@tanstack/react-query";
import { modelsQuery } from "../../api/queries";
import { Field, Select } from "../../components/Field";
import { ModelOptions } from "./ModelOptions";

interface Props {
  label: string;
  /** What the empty name stands for. Without it, a model must be chosen. */
  unset?: string;
  model: string;
  onModel: (model: string) => void;
}

export function ModelField({ label, unset, model, onModel }: Props) {
  const models = useQuery(modelsQuery).data?.models ?? [];
  const isUnlisted = model !== "" && models.every(({ name }) => name !== model);
  return (
    <Field label={label}>
      {(control) => (
        <Select {...control} name="model" value={model} onValue={onModel}>
          {unset !== undefined && <option value="">{unset}</option>}
          {isUnlisted && <option>{model}</option>}
          <ModelOptions models={models} />
        </Select>
      )}
    </Field>
  );
}
