import { useQuery } from "@tanstack/react-query";
import { collectionsQuery } from "../../api/queries";
import { pickFile, pickFolder } from "../../api/transport";
import { Choice } from "../../components/Choice";
import { PathField } from "../../components/PathField";
import { useText } from "../../i18n";
import { usePredictForm, type Source } from "./store";

/** Where the real people's reactions are. Predictions and backtests share the choice. */
export function SourceField() {
  const { predict } = useText();
  const source = usePredictForm((form) => form.source);
  const collections = useQuery(collectionsQuery).data?.map(({ name }) => [name, name] as const) ?? [];
  const change = (part: Partial<Source>) => usePredictForm.setState({ source: { ...source, ...part } });
  return (
    <>
      {(collections.length > 0 || source.collection) && (
        <Choice
          label={predict.source}
          name="collection"
          value={source.collection}
          options={[["", predict.fromFile], ...collections]}
          onValue={(collection) => change({ collection })}
        />
      )}
      {!source.collection && (
        <PathField
          label={predict.path}
          hint={predict.pathHint}
          value={source.path}
          onValue={(path) => change({ path })}
          pickers={[
            [predict.pickFile, pickFile],
            [predict.pickFolder, pickFolder],
          ]}
        />
      )}
    </>
  );
}
