import type { ModelInfo } from "../../api/generated";
import { useText } from "../../i18n";

/** The options of a select, with the models that are usable now first. */
export function ModelOptions({ models }: { models: ModelInfo[] }) {
  const { models: text } = useText();
  const groups = [
    { label: text.ready, members: models.filter((model) => model.fits_memory && model.ready) },
    { label: text.notDownloaded, members: models.filter((model) => model.fits_memory && !model.ready) },
    { label: text.tooBig, members: models.filter((model) => !model.fits_memory) },
  ];
  return groups
    .filter(({ members }) => members.length > 0)
    .map(({ label, members }) => (
      <optgroup key={label} label={label}>
        {members.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </optgroup>
    ));
}
