import { useQuery } from "@tanstack/react-query";
import type { Person } from "../../../api/generated";
import { searchQuery } from "../../../api/queries";
import { Checkbox, Field, TextArea } from "../../../components/Field";
import { useText } from "../../../i18n";
import type { WebForm } from "./form";
import { Readers } from "./Readers";
import { change } from "./store";

/** Whether people consult the web. What that sends is shown with the preflight. */
export function WebPicker({ web, people }: { web: WebForm | null; people: Person[] }) {
  const { web: text } = useText();
  const isOff = useQuery(searchQuery).data === null;
  return (
    <div className="field knowledge">
      <Checkbox
        name="web"
        label={text.use}
        hint={isOff ? text.needsService : text.useHint}
        disabled={isOff && web === null}
        checked={web !== null}
        onChecked={(checked) => change({ web: checked ? { queries: "", people: [] } : null })}
      />
      {web && (
        <div className="card source">
          <Field label={text.queries} hint={text.queriesHint}>
            {(control) => (
              <TextArea
                {...control}
                name="queries"
                value={web.queries}
                onValue={(queries) => change({ web: { ...web, queries } })}
              />
            )}
          </Field>
          <Readers people={people} readers={web.people} onReaders={(people) => change({ web: { ...web, people } })} />
        </div>
      )}
    </div>
  );
}
